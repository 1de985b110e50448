//! Vectors whose element type is known only at run time, and arithmetic on any element type.

use std::any::Any;

use skewless_core::__private::Scalar;

use crate::dtype::{DType, Element};

/// `value`, if `A` and `B` are one type. The test is resolved at compile time.
fn same<A: Copy + 'static, B: Copy + 'static>(value: A) -> Option<B> {
    (&value as &dyn Any).downcast_ref().copied()
}

/// `values`, if `A` and `B` are one type.
pub(crate) fn same_slice<A: 'static, B: 'static>(values: &[A]) -> Option<&[B]> {
    // `Any` cannot hold a borrow, but it can hold the function that passes one through.
    let identity: fn(&[A]) -> &[A] = |values| values;
    same::<_, fn(&[A]) -> &[B]>(identity).map(|identity| identity(values))
}

/// Evaluates `$body` with `$vector` bound to the typed vector inside `$values`.
macro_rules! each {
    ($values:expr, $vector:ident => $body:expr) => {
        $crate::batch::values::each!(@ $values, $vector, $body, Bool I8 I16 I32 I64 U8 U16 U32 U64 F32 F64)
    };
    (@ $values:expr, $vector:ident, $body:expr, $($variant:ident)*) => {
        match $values {
            $($crate::batch::values::AnyVec::$variant($vector) => $body,)*
        }
    };
}
pub(crate) use each;

/// `value` as a `T`, rounded to nearest if that is a float.
#[inline]
pub(super) fn cast<T: Element>(value: impl Element) -> T {
    Scalar::of(value).to_lossy()
}

macro_rules! numbers {
    ($($variant:ident $ty:ident $add:expr,)*) => {
        /// A vector of any element type.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum AnyVec {
            Bool(Vec<bool>),
            $($variant(Vec<$ty>),)*
        }

        impl AnyVec {
            pub(crate) fn new(dtype: DType) -> Self {
                match dtype {
                    DType::Bool => Self::Bool(Vec::new()),
                    $(DType::$variant => Self::$variant(Vec::new()),)*
                    _ => unreachable!("the core, whose version is pinned, has no other element type"),
                }
            }
        }

        /// `a + b`, or `None` if an integer overflows. The sum of booleans is their "or".
        pub(crate) fn checked_add<T: Element>(a: T, b: T) -> Option<T> {
            $(if let Some((a, b)) = same::<_, ($ty, $ty)>((a, b)) {
                let add: fn($ty, $ty) -> Option<$ty> = $add;
                return add(a, b).and_then(same);
            })*
            Some(if b > a { b } else { a })
        }
    };
}

numbers! {
    I8 i8 i8::checked_add,
    I16 i16 i16::checked_add,
    I32 i32 i32::checked_add,
    I64 i64 i64::checked_add,
    U8 u8 u8::checked_add,
    U16 u16 u16::checked_add,
    U32 u32 u32::checked_add,
    U64 u64 u64::checked_add,
    F32 f32 |a, b| Some(a + b),
    F64 f64 |a, b| Some(a + b),
}

impl Default for AnyVec {
    fn default() -> Self {
        Self::F32(Vec::new())
    }
}

impl AnyVec {
    pub(crate) fn dtype(&self) -> DType {
        fn of<T: Element>(_: &[T]) -> DType {
            T::DTYPE
        }
        each!(self, vector => of(vector))
    }

    pub(crate) fn get<T: Element>(&self) -> Option<&[T]> {
        each!(self, vector => same_slice(vector))
    }

    /// The vector of `T`, which replaces one of any other type.
    pub(crate) fn typed<T: Element>(&mut self) -> &mut Vec<T> {
        if self.dtype() != T::DTYPE {
            *self = Self::new(T::DTYPE);
        }
        each!(self, vector => vector as &mut dyn Any).downcast_mut().expect("the vector has just been given this type")
    }

    /// Empties the vector and sets its type. Its memory is kept unless the type changes.
    pub(crate) fn reset(&mut self, dtype: DType) {
        if self.dtype() == dtype { each!(self, vector => vector.clear()) } else { *self = Self::new(dtype) }
    }

    /// Appends `parts`. They have this vector's type, or they are f64 and it holds f32.
    pub(crate) fn append<'a, T: Element>(&mut self, parts: impl Iterator<Item = &'a [T]>) {
        if let (Self::F32(vector), DType::F64) = (&mut *self, T::DTYPE) {
            for part in parts.filter_map(same_slice::<T, f64>) {
                vector.extend(part.iter().map(|&value| value as f32));
            }
        } else {
            let vector = self.typed();
            parts.for_each(|part| vector.extend_from_slice(part));
        }
    }

    /// Like [`append`](Self::append), for elements that come one at a time.
    pub(crate) fn extend<T: Element>(&mut self, values: impl Iterator<Item = T>) {
        if let (Self::F32(vector), DType::F64) = (&mut *self, T::DTYPE) {
            vector.extend(values.filter_map(same::<T, f64>).map(|value| value as f32));
        } else {
            self.typed().extend(values);
        }
    }
}

/// The value of an IEEE 754 half-precision number, which f32 holds exactly.
pub(crate) fn f16_to_f32(bits: u16) -> f32 {
    let fraction = u32::from(bits & 0x3FF);
    let magnitude = match u32::from(bits >> 10) & 0x1F {
        0 => fraction as f32 / (1 << 24) as f32,
        0x1F => f32::from_bits(0x7F80_0000 | fraction << 13),
        exponent => f32::from_bits((exponent + 127 - 15) << 23 | fraction << 13),
    };
    if bits >> 15 == 0 { magnitude } else { -magnitude }
}
