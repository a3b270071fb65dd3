//! The program's heap: blocks in power-of-two sizes, reused once freed, and emptied in one step.

use std::ptr;

use crate::sys;

/// malloc's alignment, and the size of the header before each allocation.
pub const ALIGN: usize = size_of::<Header>();
/// Above this, the kernel zeroes memory faster than we do.
const LARGE: usize = 1 << 20;

#[repr(C)]
struct Header {
    /// Where the block's payload starts: before the allocation, if that was aligned further.
    block: *mut u8,
    /// The payload holds `1 << class` bytes.
    class: usize,
}

pub struct Heap {
    start: *mut u8,
    used: usize,
    capacity: usize,
    /// For each class, a list of free blocks linked through their first word.
    free: [*mut u8; 40],
}

impl Heap {
    pub fn new(capacity: usize) -> Self {
        Self { start: sys::reserve(capacity), used: 0, capacity, free: [ptr::null_mut(); 40] }
    }

    /// Forgets every allocation and leaves the memory zeroed, as a new process finds it.
    pub fn reset(&mut self) {
        // SAFETY: the range is ours, and the program that used it has ended.
        unsafe {
            if self.used < LARGE || sys::madvise(self.start, self.used, sys::MADV_DONTNEED) != 0 {
                self.start.write_bytes(0, self.used);
            }
        }
        self.used = 0;
        self.free.fill(ptr::null_mut());
    }

    /// `None` when the heap is full.
    pub fn allocate(&mut self, size: usize, align: usize, zeroed: bool) -> Option<*mut u8> {
        let padded = size.checked_add(align.saturating_sub(ALIGN))?;
        let class = padded.max(ALIGN).checked_next_power_of_two()?.trailing_zeros() as usize;
        let mut block = *self.free.get(class)?;
        // SAFETY: a block lies within the heap, after room for a header, and holds `padded` bytes.
        unsafe {
            if block.is_null() {
                let end =
                    Some(self.used + ALIGN + (1 << class)).filter(|&end| end <= self.capacity)?;
                block = self.start.add(self.used + ALIGN);
                self.used = end;
            } else {
                self.free[class] = block.cast::<*mut u8>().read();
                block.write_bytes(0, if zeroed { padded } else { 0 });
            }
            let allocation = block.add(block.align_offset(align));
            allocation.cast::<Header>().sub(1).write(Header { block, class });
            Some(allocation)
        }
    }

    /// # Safety
    /// `allocation` must be live and from this heap.
    pub unsafe fn free(&mut self, allocation: *mut u8) {
        // SAFETY: `allocate` wrote a header before it.
        unsafe {
            let Header { block, class } = allocation.cast::<Header>().sub(1).read();
            block.cast::<*mut u8>().write(self.free[class]);
            self.free[class] = block;
        }
    }

    /// # Safety
    /// As for [`Self::free`].
    pub unsafe fn resize(&mut self, allocation: *mut u8, size: usize) -> Option<*mut u8> {
        // SAFETY: `allocate` wrote a header before it, and `room` bytes of its block follow it.
        unsafe {
            let Header { block, class } = allocation.cast::<Header>().sub(1).read();
            let room = (1 << class) - allocation.offset_from_unsigned(block);
            if size <= room {
                return Some(allocation);
            }
            let moved = self.allocate(size, ALIGN, false)?;
            moved.copy_from_nonoverlapping(allocation, room);
            self.free(allocation);
            Some(moved)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn freed_memory_is_reused_and_zeroed_on_request() {
        let mut heap = Heap::new(1 << 16);
        for _ in 0..1000 {
            let block = heap.allocate(30_000, ALIGN, true).unwrap();
            // SAFETY: the block holds 30,000 bytes and is freed once.
            unsafe {
                assert!(std::slice::from_raw_parts(block, 30_000).iter().all(|&byte| byte == 0));
                block.write_bytes(7, 30_000);
                heap.free(block);
            }
        }
    }

    #[test]
    fn growing_keeps_the_contents_of_an_aligned_block() {
        let mut heap = Heap::new(1 << 16);
        let block = heap.allocate(100, 256, false).unwrap();
        assert_eq!(block.addr() % 256, 0);
        // SAFETY: both blocks hold at least 100 bytes.
        unsafe {
            block.write_bytes(9, 100);
            assert_eq!(
                std::slice::from_raw_parts(heap.resize(block, 5000).unwrap(), 100),
                [9; 100]
            );
        }
    }

    #[test]
    fn a_full_heap_says_so_and_is_empty_and_zeroed_after_a_reset() {
        let mut heap = Heap::new(3 << 20);
        for size in [2 << 20, 64] {
            let block = heap.allocate(size, ALIGN, false).unwrap();
            // SAFETY: the heap stays mapped.
            unsafe { block.write(1) };
            assert_eq!(heap.allocate(usize::MAX, ALIGN, false), None);
            assert_eq!(heap.allocate(3 << 20, ALIGN, false), None);
            heap.reset();
            // SAFETY: as above.
            assert_eq!(unsafe { block.read() }, 0);
        }
    }
}
