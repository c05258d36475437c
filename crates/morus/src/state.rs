//! The state, its update and its keystream, for both sizes and every backend.

use crate::backend::Rows;
use bitlane_simd::frame;

pub struct State<R: Rows> {
    pub rows: R,
    pub s: [R::Row; 5],
}

impl<R: Rows> State<R> {
    // A 32-bit core has no room for the state in its registers, and perhaps none for copies of this.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub fn update(&mut self, m: R::Row) {
        let (r, [mut s0, mut s1, mut s2, mut s3, mut s4]) = (self.rows, self.s);
        frame!(r.isa(), {
            s0 = r.rotate::<5, 13>(s0 ^ (s1 & s2) ^ s3);
            s3 = r.up(s3, 1);
            s1 = r.rotate::<31, 46>(s1 ^ m ^ (s2 & s3) ^ s4);
            s4 = r.up(s4, 2);
            s2 = r.rotate::<7, 38>(s2 ^ m ^ (s3 & s4) ^ s0);
            s0 = r.up(s0, 3);
            s3 = r.rotate::<22, 7>(s3 ^ m ^ (s4 & s0) ^ s1);
            s1 = r.up(s1, 2);
            s4 = r.rotate::<13, 4>(s4 ^ m ^ (s0 & s1) ^ s2);
            s2 = r.up(s2, 1);
        });
        self.s = [s0, s1, s2, s3, s4];
    }

    #[inline(always)]
    pub fn keystream(&self) -> R::Row {
        let [s0, s1, s2, s3, _] = self.s;
        s0 ^ self.rows.up(s1, 3) ^ (s2 & s3)
    }
}
