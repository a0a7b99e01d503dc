//! Links, permissions, pipes and devices as outputs.

use std::{
    fs::{self, File, Permissions},
    io::Read,
    os::unix::fs::{FileTypeExt, PermissionsExt, symlink},
};

use crate::studio::{Run, SNOW_RGBA_BYTES, Studio};

#[test]
fn a_new_file_has_ordinary_permissions_and_a_replaced_one_keeps_its_own() {
    let studio = Studio::new();
    let mode = |name: &str| studio.path(name).metadata().unwrap().permissions().mode() & 0o777;
    studio.write("ordinary", "");
    studio.write("kept.png", "earlier");
    fs::set_permissions(studio.path("kept.png"), Permissions::from_mode(0o604)).unwrap();
    studio.render_snow("-o new.png").succeeds();
    studio.render_snow("-o kept.png").succeeds();
    assert_eq!((mode("new.png"), mode("kept.png")), (mode("ordinary"), 0o604));
    assert!(studio.read("kept.png") == studio.read("new.png"));
}

#[test]
fn links_are_followed_even_to_a_file_that_is_not_there_yet() {
    let studio = Studio::new();
    fs::create_dir(studio.path("real")).unwrap();
    studio.write("real/old", "earlier");
    for (link, real) in [("0.png", "real/old"), ("1.png", "real/new")] {
        symlink(real, studio.path(link)).unwrap();
    }
    studio.render_snow("-o 0.png").succeeds();
    studio.render_snow("--frames 1..2 -o %d.png").succeeds();
    assert!(studio.path("0.png").is_symlink() && studio.path("1.png").is_symlink());
    assert_eq!(studio.list("real"), ["new", "old"]);
    assert!(["real/new", "real/old"].iter().all(|name| studio.read(name).starts_with(b"\x89PNG")));
}

#[test]
fn a_link_does_not_lead_round_the_guard_on_inputs() {
    let studio = Studio::new();
    studio.write_photo("photo.png");
    symlink("photo.png", studio.path("3.png")).unwrap();
    for arguments in ["photo.png -o 3.png", "3.png -o photo.png", "photo.png -o %d.png"] {
        studio.render(arguments).fails_with(&["the scene reads"]);
    }
}

#[test]
fn a_named_pipe_is_written_in_place() {
    let studio = Studio::new();
    studio.render_snow("--loop 1 -o file.mp4").succeeds();
    studio.command("mkfifo").arg("pipe.mp4").succeeds();
    let child = studio.render_snow("--loop 1 -o pipe.mp4").spawn().unwrap();
    assert!(studio.read("pipe.mp4") == studio.read("file.mp4"));
    assert!(child.wait_with_output().unwrap().status.success());
    assert!(studio.path("pipe.mp4").metadata().unwrap().file_type().is_fifo());
    assert!(studio.list(studio.temporary.path()).is_empty());
}

#[test]
fn dev_stdout_appends_when_the_shell_does() {
    let studio = Studio::new();
    studio.write("log", "earlier");
    let appending = File::options().append(true).open(studio.path("log")).unwrap();
    studio.render_snow("--frames 0..1 --format rgba -o /dev/stdout").stdout(appending).succeeds();
    assert_eq!(studio.read("log").len(), "earlier".len() + SNOW_RGBA_BYTES);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = Studio::new()
        .render_snow("--duration 24h --format y4m -o -")
        .current_dir("/")
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn binary_data_is_kept_off_a_terminal() {
    let terminal = File::options().write(true).open("/dev/ptmx").unwrap();
    Studio::new().render_snow("--format rgba -o -").stdout(terminal).fails_with(&["is a terminal"]);
}
