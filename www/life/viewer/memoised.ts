/** A function that gives its last result again for as long as it is called with the same arguments. */
export function memoised<Inputs extends unknown[], Result>(compute: (...inputs: Inputs) => Result) {
  let last: { inputs: Inputs; result: Result } | undefined;
  return (...inputs: Inputs): Result => {
    if (!last?.inputs.every((input, index) => input === inputs[index])) last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}
