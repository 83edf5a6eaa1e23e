//! Large whole numbers as people type them.

use num_bigint::BigUint;
use num_traits::Zero;

/// The most bits in a count, which is the limit on the generations of one advance.
const MAX_BITS: u64 = 1021;

/// Why [`parse_count`] refused a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CountError {
    /// It is not a whole number of 0 or more.
    #[error("expected a whole number, such as 5000, 1e12 or 2^40")]
    NotACount,
    /// It is beyond the limit on an advance.
    #[error("that number is too large: it must be below 2^{MAX_BITS}")]
    TooLarge,
}

type Result<T> = std::result::Result<T, CountError>;

/// Reads `5000`, `1,000,000`, `1.5e12`, `2^40`, and sums of products of those, such as `3*2^40+1`.
///
/// # Errors
/// If the text is not exactly a whole number below 2^1021. Nothing is rounded.
pub fn parse_count(text: &str) -> Result<BigUint> {
    let compact = text.to_ascii_lowercase().replace(char::is_whitespace, "");
    let text = compact.replace("**", "^").replace("e+", "e");
    text.split('+').try_fold(BigUint::ZERO, |sum, term| {
        let product = term
            .split(['*', '×'])
            .try_fold(BigUint::from(1u8), |product, text| bounded(product * factor(text)?));
        bounded(sum + product?)
    })
}

fn bounded(number: BigUint) -> Result<BigUint> {
    if number.bits() > MAX_BITS { Err(CountError::TooLarge) } else { Ok(number) }
}

fn factor(text: &str) -> Result<BigUint> {
    if let Some((base, exponent)) = text.split_once('^') {
        return power(&digits(base)?, &digits(exponent)?);
    }
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // Without an exponent a point is refused, since 1.000 means a thousand in some countries and one in others.
    if !text.contains('e') && mantissa.contains('.') {
        return Err(CountError::NotACount);
    }
    let ten = BigUint::from(10u8);
    let scaled = digits(&[whole, decimals].concat())? * power(&ten, &digits(exponent)?)?;
    let divisor = power(&ten, &decimals.len().into())?;
    if (&scaled % &divisor).is_zero() { Ok(scaled / divisor) } else { Err(CountError::NotACount) }
}

fn power(base: &BigUint, exponent: &BigUint) -> Result<BigUint> {
    let exponent = u32::try_from(exponent).ok();
    let fitting = exponent
        .filter(|&exponent| base.bits().saturating_sub(1) * u64::from(exponent) <= MAX_BITS);
    Ok(base.pow(fitting.ok_or(CountError::TooLarge)?))
}

/// Commas and underscores may only set off thousands, so that `1,5e3` is not taken for 15,000.
fn digits(text: &str) -> Result<BigUint> {
    let groups: Vec<&str> = text.split([',', '_']).collect();
    let digits = groups.concat();
    if groups[1..].iter().any(|group| group.len() != 3)
        || !digits.bytes().all(|byte| byte.is_ascii_digit())
    {
        return Err(CountError::NotACount);
    }
    if digits.len() as u64 > MAX_BITS {
        return Err(CountError::TooLarge);
    }
    digits.parse().map_err(|_| CountError::NotACount)
}
