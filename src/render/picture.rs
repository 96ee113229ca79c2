//! The image of `--picture`: checked, but never decoded.
//!
//! The browser turns it as its EXIF data says and crops it to the board, so neither its shape nor
//! its pixels matter here.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use imagesize::ImageType;

const MAX_MEBIBYTES: usize = 16;
/// Browsers give up on images that are not much larger.
const MAX_MEGAPIXELS: usize = 100;

/// A PNG or JPEG, ready to embed.
pub struct Picture {
    pub data_url: String,
}

impl Picture {
    pub fn read(path: &Path) -> Result<Picture, String> {
        let refuse = |cause| format!("--picture {}: {cause}", path.display());
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take((MAX_MEBIBYTES << 20) as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| refuse(format!("{cause}; give a PNG or JPEG file")))?;
        let media_type = check(&bytes).map_err(refuse)?;
        Ok(Picture {
            data_url: format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes)),
        })
    }
}

/// The media type of a usable image, or what is wrong with it.
fn check(bytes: &[u8]) -> Result<&'static str, String> {
    const SCALE_DOWN: &str = "scale it down (1000 pixels a side is plenty)";
    let (media_type, is_whole) = match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => ("image/png", contains(bytes, b"IEND")),
        Ok(ImageType::Jpeg) => ("image/jpeg", is_whole_jpeg(bytes)),
        _ => return Err("not a PNG or JPEG image; convert it to one of those".to_owned()),
    };
    if bytes.len() > MAX_MEBIBYTES << 20 {
        return Err(format!("larger than {MAX_MEBIBYTES} MiB; {SCALE_DOWN}"));
    }
    let size = imagesize::blob_size(bytes).ok().filter(|_| is_whole);
    match size.map_or(0, |size| size.width.saturating_mul(size.height)) {
        0 => Err("the image is damaged or cut short; save it again".to_owned()),
        pixels if pixels > MAX_MEGAPIXELS * 1_000_000 => {
            Err(format!("more than {MAX_MEGAPIXELS} megapixels; {SCALE_DOWN}"))
        }
        _ => Ok(media_type),
    }
}

/// Looks for the end marker past the header segments, where a thumbnail may have its own.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const PADDING: u8 = 0xff;
    const END_OF_IMAGE: &[u8] = &[0xff, 0xd9];
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != START_OF_SCAN
        && marker != PADDING
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    contains(rest, END_OF_IMAGE)
}

fn contains(bytes: &[u8], marker: &[u8]) -> bool {
    bytes.windows(marker.len()).rev().any(|window| window == marker)
}
