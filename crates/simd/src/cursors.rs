//! Input and output that may share memory, for a cipher whose output is not as long as its input.

use core::marker::PhantomData;
use core::ops::Range;
use core::ptr;
use inout::InOutBuf;

/// What is left to read and what is left to write.
///
/// The two may overlap in any way. That is sound because they cannot be borrowed at once; keeping
/// the writes behind the reads is the cipher's business.
pub struct Cursors<'a> {
    input: *const [u8],
    output: *mut [u8],
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Cursors<'a> {
    /// Separate slices.
    #[inline(always)]
    pub fn apart(input: &'a [u8], output: &'a mut [u8]) -> Self {
        Self {
            input,
            output,
            borrow: PhantomData,
        }
    }

    /// Two parts of one buffer. Panics if either is out of bounds.
    #[inline(always)]
    pub fn within(buffer: &'a mut [u8], input: Range<usize>, output: Range<usize>) -> Self {
        let (input_len, output_len) = (buffer[input.clone()].len(), buffer[output.clone()].len());
        let start = buffer.as_mut_ptr();
        Self {
            input: ptr::slice_from_raw_parts(start.wrapping_add(input.start), input_len),
            output: ptr::slice_from_raw_parts_mut(start.wrapping_add(output.start), output_len),
            borrow: PhantomData,
        }
    }

    /// The input and the output of `buffer`.
    #[inline(always)]
    pub fn of(buffer: InOutBuf<'a, 'a, u8>) -> Self {
        let len = buffer.len();
        let (input, output) = buffer.into_raw();
        Self {
            input: ptr::slice_from_raw_parts(input, len),
            output: ptr::slice_from_raw_parts_mut(output, len),
            borrow: PhantomData,
        }
    }

    /// A copy that borrows this one, which stays where it is.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Cursors<'_> {
        Cursors {
            input: self.input,
            output: self.output,
            borrow: PhantomData,
        }
    }

    /// What is left to read.
    #[inline(always)]
    pub fn input(&self) -> &[u8] {
        // SAFETY: the bytes are borrowed for `'a`, and `&self` rules out a call of `output`.
        unsafe { &*self.input }
    }

    /// What is left to write.
    #[inline(always)]
    pub fn output(&mut self) -> &mut [u8] {
        // SAFETY: the bytes are borrowed mutably for `'a`, and `&mut self` rules out other views.
        unsafe { &mut *self.output }
    }

    /// Moves past `len` bytes of input. Panics if there are fewer.
    #[inline(always)]
    pub fn advance_input(&mut self, len: usize) {
        // The pointer must not come from a reference, which a write would invalidate.
        let left = self.input()[len..].len();
        self.input = ptr::slice_from_raw_parts(self.input.cast::<u8>().wrapping_add(len), left);
    }

    /// Moves past `len` bytes of output. Panics if there are fewer.
    #[inline(always)]
    pub fn advance_output(&mut self, len: usize) {
        let left = self.output()[len..].len();
        self.output =
            ptr::slice_from_raw_parts_mut(self.output.cast::<u8>().wrapping_add(len), left);
    }
}
