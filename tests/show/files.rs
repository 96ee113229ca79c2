//! `-show -o` and `--picture`: what is refused, and what happens to the files around.

use std::fs;

use tempfile::tempdir;

use crate::common::program::xxgame;
use crate::support::{FOUR_MOVES, MARKUP, export};

/// The parts of a PNG that the program looks at.
fn png_outline(side: u32) -> Vec<u8> {
    let side = side.to_be_bytes();
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &side, &side, &[0; 13], b"IEND\xaeB`\x82"].concat()
}

#[track_caller]
fn assert_refused(words: &str, code: i32, cause: &str) {
    xxgame(&format!("-show {FOUR_MOVES} {words}")).is(code, "").says(cause);
}

#[test]
fn labels_stay_text() {
    let folder = tempdir().unwrap();
    for name in ["out.svg", "OUT.HTML"] {
        let text = export(&folder.path().join(name), MARKUP);
        for escaped in [">R&amp;D<", ">&amp;lt<", ">x\u{fffd}<"] {
            assert!(text.contains(escaped), "{name} lacks {escaped}");
        }
        assert!(!text.contains("R&D") && !text.contains('\u{ffff}'), "{name}");
    }
}

#[test]
fn the_animation_has_no_script_and_one_copy_of_the_picture() {
    let folder = tempdir().unwrap();
    // The content counts, not the name.
    let picture = folder.path().join("photo.jpg");
    fs::write(&picture, png_outline(10)).unwrap();
    let words = format!("{FOUR_MOVES} --picture '{}'", picture.display());
    let svg = export(&folder.path().join("out.svg"), &words);
    assert_eq!(svg.matches("data:image/png;base64,").count(), 1);
    assert_eq!(svg.matches("href=").count(), svg.matches("href=\"#").count() + 1);
    assert!(!svg.contains("<script"));
}

#[test]
fn a_bad_picture_is_refused_and_the_old_file_kept() {
    let folder = tempdir().unwrap();
    let [out, picture] = ["out.svg", "in.png"].map(|name| folder.path().join(name));
    let words = format!("-o '{}' --picture '{}'", out.display(), picture.display());
    fs::write(&out, "old").unwrap();
    assert_refused(&words, 2, "in.png");
    assert_refused("--picture in.png", 2, "-o");

    let thumbnail = b"\xff\xd8\xff\xe1\0\x06\xff\xd8\xff\xd9";
    let header = b"\xff\xc0\0\x0b\x08\0\x10\0\x10\x01\x01\x11\0\xff\xda\0\x02 pixels";
    for (bytes, cause) in [
        (Vec::new(), "not a PNG or JPEG"),
        (b"GIF89a and some more bytes".to_vec(), "not a PNG or JPEG"),
        (png_outline(10)[..30].to_vec(), "cut short"),
        ([&thumbnail[..], header].concat(), "cut short"),
        (png_outline(0), "damaged"),
        (png_outline(u32::MAX), "megapixels"),
        ([png_outline(10), vec![0; 16 << 20]].concat(), "16 MiB"),
    ] {
        fs::write(&picture, bytes).unwrap();
        assert_refused(&words, 2, cause);
    }
    assert_eq!(fs::read_to_string(out).unwrap(), "old");
}

#[test]
fn a_jpeg_may_have_fill_bytes_before_any_marker() {
    let folder = tempdir().unwrap();
    let [out, picture] = ["out.svg", "in.jpg"].map(|name| folder.path().join(name));
    let segments: [&[u8]; 5] = [
        b"\xff\xd8",
        b"\xff\xe1\0\x06\xff\xd8\xff\xd9",
        b"\xff\xc0\0\x0b\x08\0\x10\0\x10\x01\x01\x11\0",
        b"\xff\xda\0\x02 pixels",
        b"\xff\xd9",
    ];
    let words = format!("--picture '{}'", picture.display());
    for fill in 0..4 {
        let bytes = segments.join(&vec![0xff; fill][..]);
        fs::write(&picture, &bytes).unwrap();
        assert!(export(&out, &format!("{FOUR_MOVES} {words}")).contains("data:image/jpeg;"));
        // The thumbnail's end marker does not stand in for the image's.
        fs::write(&picture, &bytes[..bytes.len() - 2]).unwrap();
        assert_refused(&format!("-o '{}' {words}", out.display()), 2, "cut short");
    }
}

#[test]
fn a_bad_destination_is_refused() {
    let folder = tempdir().unwrap();
    let output = |name| format!("-o '{}'", folder.path().join(name).display());
    fs::create_dir(folder.path().join("folder.svg")).unwrap();
    assert_refused(&output("out.gif"), 2, ".svg");
    assert_refused(&output("missing/out.svg"), 3, "cannot write");
    assert_refused(&output("folder.svg"), 3, "cannot write");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_file() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.svg");
    // This also builds any table before the limit applies.
    let old = export(&out, FOUR_MOVES);
    let output = std::process::Command::new("sh")
        .args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$@""#, "sh", env!("CARGO_BIN_EXE_xxgame")])
        .args(["-show", "1 2 3/4 5 6/7 X 8", "-o", out.to_str().unwrap()])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(3), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stderr).contains("out.svg"), "{output:?}");
    assert_eq!(fs::read_to_string(out).unwrap(), old);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_links_and_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let [file, link] = ["file.svg", "link.svg"].map(|name| folder.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    assert_eq!(export(&link, FOUR_MOVES), fs::read_to_string(&file).unwrap());
    assert_eq!(fs::metadata(file).unwrap().permissions().mode() & 0o777, 0o640);
}
