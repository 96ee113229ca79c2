//! Enums whose variants have the names that the command line uses.

/// Declares such an enum, with its `NAMES`, `Display` and `FromStr`. The first variant is the default.
macro_rules! named_choice {
    ($(#[$doc:meta])* $choice:ident, $what:literal { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $choice {
            #[default]
            $($(#[$variant_doc])* $variant,)*
        }

        impl $choice {
            /// The names that parse, in the variants' order.
            pub const NAMES: &[&str] = &[$($name),*];
        }

        impl std::fmt::Display for $choice {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad(Self::NAMES[*self as usize])
            }
        }

        impl std::str::FromStr for $choice {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($name => Ok(Self::$variant),)*
                    _ => Err($crate::Error::Unsupported(format!(
                        "no {} is named `{name}`; the names are {}", $what, Self::NAMES.join(", ")
                    ))),
                }
            }
        }
    };
}

pub(crate) use named_choice;
