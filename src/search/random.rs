//! Seeded randomness. A seed gives the same trees, dice and exercises in every release, so the
//! generator (Steele, Lea and Flood's `SplitMix64`) is written out here and pinned by a test.

const GOLDEN_GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

/// Output `index` of the generator with this seed, without the outputs before it.
#[inline]
pub(crate) fn draw(seed: u64, index: u64) -> u64 {
    let z = seed.wrapping_add(GOLDEN_GAMMA.wrapping_mul(index.wrapping_add(1)));
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// Scales random bits to `0..count`.
#[inline]
pub(crate) fn scale(bits: u64, count: u64) -> u64 {
    ((u128::from(bits) * u128::from(count)) >> 64) as u64
}

/// Scales random bits to an index below `len`.
#[inline]
pub(crate) fn pick(bits: u64, len: usize) -> usize {
    usize::try_from(scale(bits, len as u64)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_is_splitmix64() {
        let expected = [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F];
        assert_eq!([draw(0, 0), draw(0, 1), draw(0, 2)], expected);
        assert_eq!(expected.map(|bits| pick(bits, 6)), [5, 2, 0]);
    }
}
