//! Unfinished files, kept in a hidden folder beside their targets until all are complete.
//!
//! A folder, where a temporary name might do, serves one file and a whole sequence alike, and once
//! it is removed a dying encoder cannot make its file again.

use std::{
    collections::{HashMap, hash_map::Entry},
    env,
    fs::{self, File},
    io,
    path::{self, Path, PathBuf},
    sync::Mutex,
};

use tempfile::TempDir;

use crate::export::cancel::{Undo, lock};

/// `None` once it is undone.
pub struct Staging(Mutex<Option<Folders>>);

#[derive(Default)]
struct Folders {
    /// For each folder that will receive files, the hidden one inside it.
    hidden: HashMap<PathBuf, TempDir>,
    /// Files that are not to be kept.
    scratch: Vec<TempDir>,
    /// Folders that we made, innermost first.
    made: Vec<PathBuf>,
}

impl Staging {
    pub fn new() -> Self {
        Self(Mutex::new(Some(Folders::default())))
    }

    /// Creates the file that will take the place of `target`, or of what it links to.
    pub fn replacement_for(&self, target: &Path) -> io::Result<(File, PathBuf)> {
        let target = follow_links(path::absolute(target)?);
        let (Some(folder), Some(name)) = (target.parent(), target.file_name()) else {
            return Err(io::ErrorKind::InvalidFilename.into());
        };
        if target.to_string_lossy().ends_with(path::is_separator) {
            return Err(io::Error::other("that is a folder's name; name a file"));
        }
        self.with(|folders| create(folders.hidden_in(folder)?.join(name)))
    }

    /// Creates a file in the system's temporary folder.
    pub fn scratch(&self) -> io::Result<(File, PathBuf)> {
        self.with(|folders| {
            let folder = folders.scratch.push_mut(hidden_folder(&env::temp_dir())?);
            create(folder.path().join("output"))
        })
    }

    /// Makes `folder` if need be, and proves that it takes files.
    pub fn make_folder(&self, folder: &Path) -> io::Result<()> {
        let folder = path::absolute(folder)?;
        self.with(|folders| {
            let missing = folder.ancestors().take_while(|ancestor| !ancestor.exists());
            folders.made.extend(missing.map(Path::to_path_buf));
            fs::create_dir_all(&folder)?;
            folders.hidden_in(&folder).map(drop)
        })
    }

    /// Moves every file to its target.
    pub fn commit(&self) -> io::Result<()> {
        self.with(|folders| {
            for (folder, hidden) in &folders.hidden {
                // Some file systems skip entries in a folder that changes while it is listed.
                while move_files(hidden.path(), folder)? > 0 {}
            }
            Ok(())
        })
    }

    fn with<T>(&self, action: impl FnOnce(&mut Folders) -> io::Result<T>) -> io::Result<T> {
        lock(&self.0).as_mut().map_or(Err(io::ErrorKind::Interrupted.into()), action)
    }
}

impl Undo for Staging {
    fn undo(&self) {
        *lock(&self.0) = None;
    }
}

impl Folders {
    fn hidden_in(&mut self, folder: &Path) -> io::Result<&Path> {
        let hidden = match self.hidden.entry(folder.to_path_buf()) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(hidden_folder(folder)?),
        };
        Ok(hidden.path())
    }
}

impl Drop for Folders {
    fn drop(&mut self) {
        self.hidden.clear();
        for folder in &self.made {
            // Fails, as it should, for a folder that has received files.
            let _ = fs::remove_dir(folder);
        }
    }
}

fn hidden_folder(parent: &Path) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // The library's own message names the hidden folder, which means nothing to the reader.
    builder.prefix(".loopscape-").tempdir_in(parent).map_err(|error| {
        let parent = parent.display();
        io::Error::other(match error.kind() {
            io::ErrorKind::NotFound => format!("the folder {parent} does not exist; make it first"),
            kind => format!("the folder {parent} takes no new file: {kind}"),
        })
    })
}

fn create(path: PathBuf) -> io::Result<(File, PathBuf)> {
    Ok((File::create(&path)?, path))
}

/// Unlike `fs::canonicalize`, follows a link to a file that does not exist yet.
fn follow_links(mut path: PathBuf) -> PathBuf {
    const MOST_LINKS: usize = 64;
    for _ in 0..MOST_LINKS {
        let Ok(linked) = fs::read_link(&path) else { break };
        path.pop();
        path.push(linked);
    }
    path
}

fn move_files(from: &Path, to: &Path) -> io::Result<usize> {
    let mut moved = 0;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if let Ok(earlier) = fs::metadata(&target) {
            // Some file systems, FAT among them, have no permissions to set.
            let _ = fs::set_permissions(entry.path(), earlier.permissions());
        }
        fs::rename(entry.path(), target)?;
        moved += 1;
    }
    Ok(moved)
}
