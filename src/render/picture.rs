//! An image to cut the tiles from: checked, but never decoded.
//!
//! The browser turns it as its EXIF data says and crops it to the board, so neither its shape nor
//! its pixels matter here.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use imagesize::{ImageSize, ImageType};

/// Browsers give up on images that are not much larger.
const MAX_MEGAPIXELS: usize = 100;
const SCALE_DOWN: &str = "scale it down (1000 pixels a side is plenty)";

/// A PNG or JPEG that the solved board shows. It is embedded unchanged, metadata included.
#[derive(Clone)]
pub struct Picture {
    pub(super) data_url: String,
}

/// Why an image cannot be used. Displays the cause and the remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// It is in another format.
    #[error("not a PNG or JPEG image; convert it to one of those")]
    Format,
    /// Its header makes no sense, or its end is missing.
    #[error("the image is damaged or cut short; save it again")]
    Damaged,
    /// It has more than [`Picture::MAX_BYTES`].
    #[error("larger than {} MiB; {SCALE_DOWN}", Picture::MAX_BYTES >> 20)]
    TooManyBytes,
    /// It has more than 100 megapixels.
    #[error("more than {MAX_MEGAPIXELS} megapixels; {SCALE_DOWN}")]
    TooManyPixels,
}

impl Picture {
    /// The size of the largest file that is accepted.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Checks the content of an image file.
    pub fn new(bytes: &[u8]) -> Result<Picture, PictureError> {
        let (media_type, size) = match imagesize::image_type(bytes) {
            Ok(ImageType::Png) => ("image/png", png_size(bytes)),
            Ok(ImageType::Jpeg) => ("image/jpeg", jpeg_size(bytes)),
            _ => return Err(PictureError::Format),
        };
        match size.map_or(0, |size| size.width.saturating_mul(size.height)) {
            _ if bytes.len() > Picture::MAX_BYTES => Err(PictureError::TooManyBytes),
            0 => Err(PictureError::Damaged),
            pixels if pixels > MAX_MEGAPIXELS * 1_000_000 => Err(PictureError::TooManyPixels),
            _ => Ok(Picture {
                data_url: format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)),
            }),
        }
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Picture").finish_non_exhaustive()
    }
}

/// `None` if the image is damaged or has no end.
fn png_size(bytes: &[u8]) -> Option<ImageSize> {
    imagesize::blob_size(bytes).ok().filter(|_| contains(bytes, b"IEND"))
}

/// The same for a JPEG. Its end marker counts only past the header, where a thumbnail has its own.
fn jpeg_size(bytes: &[u8]) -> Option<ImageSize> {
    const FILL: u8 = 0xff;
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: &[u8] = &[0xff, 0xd9];
    // Fill bytes may precede any marker, but imagesize takes one for a segment: leave them out.
    let (mut header, mut rest) = (bytes[..2].to_vec(), &bytes[2..]);
    loop {
        rest = match *rest {
            [FILL, 0xff, ..] => &rest[1..],
            [0xff, marker, high, low, ..] if marker != START_OF_SCAN => {
                let length = 2 + usize::from(u16::from_be_bytes([high, low]));
                let (segment, after) = rest.split_at_checked(length)?;
                header.extend(segment);
                after
            }
            _ => {
                return imagesize::blob_size(&header).ok().filter(|_| contains(rest, END_OF_IMAGE));
            }
        };
    }
}

fn contains(bytes: &[u8], marker: &[u8]) -> bool {
    bytes.windows(marker.len()).rev().any(|window| window == marker)
}
