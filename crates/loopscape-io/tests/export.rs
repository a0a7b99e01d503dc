//! Exporting as a library: progress and cancelling.

use std::{path::Path, sync::Mutex};

use loopscape_engine::{
    effect::Registry,
    geometry::Size,
    render::{Renderer, Tuning},
};
use loopscape_io::{
    export::{Cancel, Error, Export, Request, Summary},
    load::{self, Library},
};

fn export(path: &Path, cancel: &Cancel, progress: impl Fn(u64) + Sync) -> Result<Summary, Error> {
    let library = Library::default();
    let mut scene = load::scene(Path::new("blank"), &Registry::builtin(), &library).unwrap().scene;
    scene.settings.size = Size::new(32, 32);
    let request = Request { target: path.to_path_buf().into(), ..Request::default() };
    let export = Export::prepare(&request, &scene.settings, &[], cancel)?;
    export.run(&Renderer::new(&scene, &library, Tuning::default()).unwrap(), progress)
}

#[test]
fn progress_counts_every_frame_in_order() {
    let (folder, heard) = (tempfile::tempdir().unwrap(), Mutex::new(Vec::new()));
    let listen = |done| heard.lock().unwrap().push(done);
    let summary = export(&folder.path().join("a.y4m"), &Cancel::default(), listen).unwrap();
    assert!(heard.into_inner().unwrap().into_iter().eq(1..=summary.frames));
}

#[test]
fn cancelling_at_any_frame_leaves_nothing() {
    for (name, last_frame) in [("a.rgba", 1), ("a.rgba", 300), ("out/%d.png", 5), ("a.mp4", 5)] {
        let (folder, cancel) = (tempfile::tempdir().unwrap(), Cancel::default());
        let result = export(&folder.path().join(name), &cancel, |done| {
            if done == last_frame {
                cancel.cancel();
            }
        });
        assert!(matches!(result, Err(Error::Cancelled)), "{name}: {result:?}");
        assert_eq!(folder.path().read_dir().unwrap().count(), 0, "{name}");
    }
}
