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
            s0 = r.rotate::<5, 13>(mix(r, s0, s3, s1 & s2));
            s3 = r.up(s3, 1);
            s1 = r.rotate::<31, 46>(mix(r, s1 ^ m, s4, s2 & s3));
            s4 = r.up(s4, 2);
            s2 = r.rotate::<7, 38>(mix(r, s2 ^ m, s0, s3 & s4));
            s0 = r.up(s0, 3);
            s3 = r.rotate::<22, 7>(mix(r, s3 ^ m, s1, s4 & s0));
            s1 = r.up(s1, 2);
            s4 = r.rotate::<13, 4>(mix(r, s4 ^ m, s2, s0 & s1));
            s2 = r.up(s2, 1);
        });
        self.s = [s0, s1, s2, s3, s4];
    }

    #[inline(always)]
    pub fn add_keystream(&self, text: R::Row) -> R::Row {
        let [s0, s1, s2, s3, _] = self.s;
        mix(self.rows, s0 ^ text, self.rows.up(s1, 3), s2 & s3)
    }
}

/// The XOR of three rows, in the order in which they become ready.
#[inline(always)]
fn mix<R: Rows>(r: R, first: R::Row, second: R::Row, last: R::Row) -> R::Row {
    r.order_barrier(r.order_barrier(first) ^ second) ^ last
}
