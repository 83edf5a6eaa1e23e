//! Usage: `cargo bench --bench life -- PATTERN RULE_FOLDER GENERATIONS THREADS`. Prints the seconds that it takes to
//! load, advance and count, the population, and the engine that ran last.

use std::error::Error;
use std::time::Instant;
use zeroplayer::life::{BigUint, format, set_threads};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [pattern, rules, generations, threads] = &arguments[..] else {
        println!("usage: cargo bench --bench life -- PATTERN RULE_FOLDER GENERATIONS THREADS");
        return Ok(());
    };
    set_threads(threads.parse()?);
    let start = Instant::now();
    let options = format::ReadOptions::default();
    let mut universe = format::read_file(pattern.as_ref(), &options, &[rules.into()])?.universe;
    universe.advance(generations.parse::<BigUint>()?)?;
    let population = universe.population();
    let (seconds, engine) = (start.elapsed().as_secs_f64(), universe.engine_name());
    println!("{seconds} {population} {}", engine.unwrap_or_default());
    Ok(())
}
