//! The system's ffmpeg as a child process.

use std::{
    ffi::OsString,
    io::{self, Read, Write},
    path::Path,
    process::{ChildStderr, Command, Stdio},
    thread::{self, JoinHandle},
};

use shared_child::SharedChild;

use super::{
    Cancel,
    cancel::{Tracked, Undo},
    destination::{Seekable, widen_pipe},
    error::{Error, Result},
    pipeline::{Packer, Pipeline},
};

const KEPT_MESSAGE_BYTES: usize = 4096;
const SHOWN_LINES: usize = 4;

/// Whether ffmpeg can encode with `codec`, and why not.
pub(super) enum Support {
    Yes,
    NotInstalled,
    Unusable(String),
}

pub(super) fn support_for(codec: &str, cancel: &Cancel) -> Result<Support> {
    let mut command = quiet_command();
    command.arg("-encoders").stdin(Stdio::null()).stdout(Stdio::piped());
    let mut list = Vec::new();
    let listed = match Process::start(&mut command, cancel) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Support::NotInstalled),
        Err(error) => Err(cannot_start(error)),
        Ok(process) => {
            let read = process.child.take_stdout().expect("it is piped").read_to_end(&mut list);
            process.finish(|| read.is_ok())
        }
    };
    cancel.check()?;
    let has_codec = String::from_utf8_lossy(&list).split_whitespace().any(|word| word == codec);
    Ok(match listed {
        Ok(()) if has_codec => Support::Yes,
        Ok(()) => Support::Unusable(format!("this ffmpeg has no {codec}")),
        Err(error) => Support::Unusable(error.to_string()),
    })
}

/// Feeds ffmpeg frames that `P` packs as `pixel_format`. `encoding` holds the output's options.
pub(super) fn encode<'a, P: Packer>(
    pipeline: &Pipeline,
    pixel_format: &str,
    encoding: impl IntoIterator<Item = &'a str>,
    output: &Seekable,
) -> Result<()> {
    let (frames, seconds) = pipeline.span.fps.fraction();
    let mut command = quiet_command();
    // Without -xerror, ffmpeg 5 reports success when the disk fills as it ends the file.
    command.args(["-xerror", "-y", "-f", "rawvideo", "-pixel_format", pixel_format]);
    command.args(["-video_size", &pipeline.renderer.size().to_string()]);
    command.args(["-framerate", &format!("{frames}/{seconds}"), "-i", "pipe:0"]);
    // Left alone, an encoder starts more threads than there are cores, to keep them all busy.
    let threads = rayon::current_num_threads();
    if thread::available_parallelism().is_ok_and(|cores| threads < cores.get()) {
        command.args(["-threads", &threads.to_string()]);
    }
    command.args(encoding).arg(file_url(&output.path));
    command.stdin(Stdio::piped()).stdout(Stdio::null());

    let process = Process::start(&mut command, pipeline.cancel).map_err(cannot_start)?;
    let mut stdin = process.child.take_stdin().expect("it is piped");
    widen_pipe(&stdin);
    let fed =
        pipeline.run::<P>(move |_, frame| stdin.write_all(frame).map_err(|_| Error::PipeClosed));
    match fed {
        Ok(()) => process.finish(|| output.path.metadata().is_ok_and(|file| file.len() > 0)),
        Err(Error::PipeClosed) => process.finish(|| false),
        Err(error) => Err(error),
    }
}

fn quiet_command() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-hide_banner", "-nostdin", "-loglevel", "error"]).stderr(Stdio::piped());
    // This variable makes ffmpeg leave a log file in the current folder.
    command.env_remove("FFREPORT");
    command
}

/// With its protocol stated, no file name reads as an option or as another protocol.
fn file_url(path: &Path) -> OsString {
    let mut url = OsString::from("file:");
    url.push(path);
    url
}

fn cannot_start(error: io::Error) -> Error {
    Error::Encoder(format!("cannot start ffmpeg: {error}"))
}

/// A running ffmpeg, which is killed if it is dropped.
struct Process {
    child: Tracked<SharedChild>,
    last_words: JoinHandle<String>,
}

impl Process {
    fn start(command: &mut Command, cancel: &Cancel) -> io::Result<Self> {
        let child = cancel.track(|| SharedChild::spawn(command))?;
        let stderr = child.take_stderr().expect("it is piped");
        Ok(Self { child, last_words: thread::Builder::new().spawn(|| last_words(stderr))? })
    }

    /// Waits for it to end. A clean exit counts only if `did_its_work`.
    fn finish(self, did_its_work: impl FnOnce() -> bool) -> Result<()> {
        let ending = match self.child.wait() {
            Ok(status) if status.success() && did_its_work() => return Ok(()),
            Ok(status) if status.success() => "stopped early".to_owned(),
            Ok(status) => format!("failed ({status})"),
            Err(error) => format!("was lost ({error})"),
        };
        Err(Error::Encoder(match self.last_words.join().unwrap_or_default().as_str() {
            "" => format!("ffmpeg {ending}"),
            words => format!("ffmpeg {ending}: {words}"),
        }))
    }
}

impl Undo for SharedChild {
    fn undo(&self) {
        let _ = self.kill().and_then(|()| self.wait());
    }
}

/// Reads to the end, so that ffmpeg never blocks on its messages, and keeps the last few.
fn last_words(mut stderr: ChildStderr) -> String {
    let (mut tail, mut piece) = (Vec::new(), [0; KEPT_MESSAGE_BYTES]);
    while let Ok(length @ 1..) = stderr.read(&mut piece) {
        tail.extend_from_slice(&piece[..length]);
        tail.drain(..tail.len().saturating_sub(KEPT_MESSAGE_BYTES));
    }
    let tail = String::from_utf8_lossy(&tail);
    let mut lines: Vec<_> = tail.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.dedup();
    lines[lines.len().saturating_sub(SHOWN_LINES)..].join("; ")
}
