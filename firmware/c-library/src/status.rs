//! What the C functions return.

use core::ffi::CStr;

use skewless_core::pipeline::{PipelineError, PipelineErrorKind};

macro_rules! statuses {
    ($($variant:ident = $code:literal, $name:literal, $message:literal;)*) => {
        /// The result of a call. Errors are negative. C programs have these numbers compiled in, so none may change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(i32)]
        #[allow(missing_docs, reason = "each has its message")]
        pub enum Status {
            $($variant = $code),*
        }

        impl Status {
            /// Each code, with its name in the header after the prefix.
            pub const NAMES: &[(i32, &str)] = &[$(($code, $name)),*];

            /// What `code` means.
            pub const fn message(code: i32) -> &'static CStr {
                match code {
                    $($code => $message,)*
                    _ => c"not a status of this library",
                }
            }
        }
    };
}

statuses! {
    Output = 1, "OUTPUT", c"an output is ready";
    Ok = 0, "OK", c"success";
    NullPointer = -1, "ERROR_NULL_POINTER", c"a pointer is null";
    Misaligned = -2, "ERROR_MISALIGNED", c"the arena, the samples or another pointer is misaligned";
    ArenaTooSmall = -3, "ERROR_ARENA_TOO_SMALL", c"the arena is smaller than ARENA_SIZE";
    NotInitialized = -4, "ERROR_NOT_INITIALIZED", c"the pipeline is not from this library's init, or has moved";
    CountTooLarge = -5, "ERROR_COUNT_TOO_LARGE", c"the count of samples cannot fit in memory; was it negative?";
    NonFiniteSample = -6, "ERROR_NON_FINITE_SAMPLE", c"a sample is NaN or infinite; the pipeline was reset";
    NonFiniteFeature = -7, "ERROR_NON_FINITE_FEATURE", c"a feature overflowed; the pipeline was reset";
    IncompleteSample = -8, "ERROR_INCOMPLETE_SAMPLE", c"the recording ended between two channels of a sample";
    SelfTestFailed = -9, "ERROR_SELF_TEST", c"the FPU must keep subnormals and round to nearest; check FPSCR";
    InvalidPlan = -10, "ERROR_INVALID_PLAN", c"the plan is damaged; export the pipeline again";
}

impl From<PipelineError> for Status {
    fn from(error: PipelineError) -> Self {
        match error.kind() {
            PipelineErrorKind::ArenaTooSmall => Self::ArenaTooSmall,
            PipelineErrorKind::NonFiniteSample => Self::NonFiniteSample,
            PipelineErrorKind::NonFiniteFeature => Self::NonFiniteFeature,
            PipelineErrorKind::IncompleteSample => Self::IncompleteSample,
            _ => Self::InvalidPlan,
        }
    }
}
