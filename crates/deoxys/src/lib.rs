//! Constant-time Deoxys-I, Deoxys-II and Deoxys-BC (v1.43).
