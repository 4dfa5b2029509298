//! Takes what memory the system will give, which under `ulimit -v` is less than the limits allow.

use std::hint::black_box;

use bytemuck::Zeroable;

/// Left free for small allocations, whose failure would end the process. It is above 32 MiB because
/// glibc, once a smaller block is freed, stops mapping blocks of that size lazily.
const HEADROOM: usize = 33 << 20;
/// A table of up to so many bytes counts as a small allocation.
const SMALL_TABLE: usize = 1 << 20;
/// The address space that a thread may take: its stack, and glibc's 64 MiB heap for each thread.
const THREAD: usize = 68 << 20;

/// Address space, held until it is dropped and never touched.
fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes).ok()?;
    // The compiler may otherwise drop an unused allocation, and assume that it succeeded.
    Some(black_box(block))
}

/// A table of `length` entries, or of a half, a quarter and so on if that cannot be had.
pub fn zeroed_table<T: Zeroable>(mut length: usize) -> Vec<T> {
    while length > 1 {
        if let Ok(table) = bytemuck::try_zeroed_vec::<T>(length)
            && (size_of_val(&table[..]) <= SMALL_TABLE || reserve(HEADROOM).is_some())
        {
            return table;
        }
        length /= 2;
    }
    vec![T::zeroed()]
}

/// How many of `wanted` new threads there is room for. That a thread can be spawned is not enough,
/// since it aborts the process if it then cannot allocate.
pub fn room_for_threads(wanted: usize) -> usize {
    let blocks: Vec<_> = (0..wanted).map_while(|_| reserve(THREAD)).collect();
    blocks.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_is_halved_only_if_it_cannot_be_had() {
        assert_eq!(zeroed_table::<u64>(1 << 20).len(), 1 << 20);
        let too_long = 1 << (usize::BITS - 2);
        let length = zeroed_table::<u64>(too_long).len();
        assert!(length.is_power_of_two() && (1 << 20..too_long).contains(&length));
    }
}
