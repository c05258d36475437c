//! Reads and seeks on a wire that may have been tampered with, beside what each must give. The fuzz
//! target `chunked` runs this too.

use std::io::{self, BufRead, ErrorKind, Read, Seek, SeekFrom};
use std::pin::Pin;
use std::sync::LazyLock;
use std::task::{Context, Poll, Waker};

use arbitrary::{Result, Unstructured};
use bitlane_chunked::suite::{Aes128Gcm, Aes256Gcm, DeoxysII256};
use bitlane_chunked::{AsyncReader, Error, Suite};
use rayon::ThreadPool;
use tokio::io::{AsyncBufRead, AsyncRead, AsyncSeek, ReadBuf};

use crate::fixtures::{CONTEXT, cause, cipher, message, pool_of_one, seal_with, sealer};
use crate::flaky::{BLOCKS, Call, Flaky, INTERRUPTED, persist};

const HEADER: usize = 56;
const CHUNK: usize = 16384;
const SEALED: usize = CHUNK + 16;

/// Takes every choice from `data`, and panics at a fault.
pub fn check(data: &[u8]) {
    let suites = [
        check_suite::<Aes128Gcm>,
        check_suite::<Aes256Gcm>,
        check_suite::<DeoxysII256>,
    ];
    static POOL: LazyLock<ThreadPool> = LazyLock::new(pool_of_one);
    let choices = &mut Unstructured::new(data);
    // An error means only that the choices ran out.
    let _ = POOL.install(|| choices.choose(&suites).and_then(|check| check(choices)));
}

fn check_suite<S: Suite>(choices: &mut Unstructured) -> Result<()> {
    let is_parallel = choices.ratio(1, 8)?;
    let chunks = if is_parallel { 70 } else { 4 };
    let message = message(near_an_edge(choices, CHUNK, chunks)?);
    let sealed = seal_with(sealer(&cipher::<S>()), &message);
    let wire = tamper(choices, &sealed)?;
    let model = Model {
        message,
        sealed,
        wire,
    };
    let cipher = if is_parallel {
        cipher::<S>().parallel()
    } else {
        cipher::<S>()
    };

    let whole = (0..=model.last_chunk()).try_for_each(|chunk| model.verdict(chunk));
    let opened = cipher.open(CONTEXT, &model.wire);
    assert_eq!(
        opened.map(|opened| opened == model.message),
        whole.map(|()| true)
    );

    // The stream need not start where its source does.
    let origin = choices.int_in_range(0..=3)?;
    let mut source = Flaky::new([&[0; 3][..origin], &model.wire].concat(), &script(choices)?);
    source.file.set_position(origin as u64);
    if choices.arbitrary()? {
        return model.follow(
            choices,
            &mut Blocking(cipher.async_reader(CONTEXT, source)),
            chunks,
        );
    }
    match cause(cipher.reader(CONTEXT, source)) {
        Ok(mut reader) => model.follow(choices, &mut reader, chunks)?,
        Err(error) => assert_eq!(model.header(), Err(error)),
    }
    Ok(())
}

/// Up to about so many `unit`s, and most often within 17 bytes of a multiple.
fn near_an_edge(choices: &mut Unstructured, unit: usize, most: usize) -> Result<usize> {
    let edge = unit * choices.int_in_range(0..=most)?;
    Ok(match choices.int_in_range(0..=3)? {
        0 => edge,
        1 => edge + choices.int_in_range(0..=unit)?,
        _ => (edge + choices.int_in_range(0..=34)?).saturating_sub(17),
    })
}

fn tamper(choices: &mut Unstructured, sealed: &[u8]) -> Result<Vec<u8>> {
    let mut wire = sealed.to_vec();
    for _ in 0..choices.int_in_range(0..=2)? {
        let at = match choices.ratio(1, 8)? {
            true => choices.int_in_range(0..=HEADER)?,
            false => HEADER + near_an_edge(choices, SEALED, wire.len() / SEALED)?,
        };
        let mut rest = wire.split_off(at.min(wire.len()));
        let chunk_len = rest.len().min(SEALED);
        let arbitrary_len = choices.int_in_range(1..=80)?;
        match choices.int_in_range(0..=6)? {
            0 => rest.iter_mut().take(1).for_each(|byte| *byte ^= 1),
            1 => rest.clear(),
            2 => rest = choices.bytes(arbitrary_len)?.to_vec(),
            3 => rest.extend(choices.bytes(arbitrary_len)?),
            4 => _ = rest.drain(..chunk_len),
            5 => wire.extend(&rest[..chunk_len]),
            _ => rest.rotate_left(chunk_len),
        }
        wire.extend(rest);
    }
    Ok(wire)
}

fn script(choices: &mut Unstructured) -> Result<Vec<Call>> {
    let mut script = vec![Call::AtMost(*choices.choose(&[usize::MAX, 5000])?)];
    for _ in 0..choices.int_in_range(0..=4)? {
        let short = Call::AtMost(choices.int_in_range(1..=60)?);
        script.insert(0, *choices.choose(&[short, BLOCKS, BLOCKS, INTERRUPTED])?);
    }
    Ok(script)
}

/// It knows what is authentic by comparing `wire` with what was `sealed`.
struct Model {
    message: Vec<u8>,
    sealed: Vec<u8>,
    wire: Vec<u8>,
}

impl Model {
    fn header(&self) -> Result<(), Error> {
        let header = self.wire.get(..HEADER).ok_or(Error::CutShort)?;
        self.sealed
            .starts_with(header)
            .then_some(())
            .ok_or(Error::WrongKeyOrContext)
    }

    fn last_chunk(&self) -> u64 {
        (self.wire.len().saturating_sub(HEADER) / SEALED) as u64
    }

    fn verdict(&self, chunk: u64) -> Result<(), Error> {
        self.header()?;
        let [found, sealed] = [&self.wire, &self.sealed].map(|wire| {
            wire[HEADER..]
                .chunks(SEALED)
                .nth(chunk as usize)
                .unwrap_or_default()
        });
        let is_last = chunk == self.last_chunk();
        match found {
            _ if found.len() < 16 => Err(Error::CutShort),
            _ if found != sealed => Err(Error::Damaged { chunk, is_last }),
            _ => Ok(()),
        }
    }

    /// The message from `position` on, if a read there succeeds.
    fn read(&self, position: u64) -> Result<&[u8], Error> {
        self.verdict((position / CHUNK as u64).min(self.last_chunk()))?;
        Ok(&self.message[position.min(self.message.len() as u64) as usize..])
    }

    /// Where a seek leads, or `None` if that is out of range.
    fn seek(&self, position: u64, from: SeekFrom) -> Result<Option<u64>, Error> {
        self.header()?;
        Ok(match from {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => position.checked_add_signed(offset),
            SeekFrom::End(offset) => {
                self.verdict(self.last_chunk())?;
                (self.message.len() as u64).checked_add_signed(offset)
            }
        })
    }

    /// Makes calls until the choices run out.
    fn follow(
        &self,
        choices: &mut Unstructured,
        reader: &mut (impl BufRead + Seek),
        chunks: usize,
    ) -> Result<()> {
        let (mut position, mut latest_seek) = (0, Ok(()));
        while !choices.is_empty() {
            let len = near_an_edge(choices, CHUNK, chunks)?;
            let call = choices.int_in_range(0..=4)?;
            if call < 2 {
                let from = seek_from(choices, len)?;
                let (result, expected) = (persist(|| reader.seek(from)), self.seek(position, from));
                match expected.transpose() {
                    Some(expected) => assert_eq!(cause(result), expected, "{from:?}"),
                    None => assert_eq!(result.unwrap_err().kind(), ErrorKind::InvalidInput),
                }
                position = expected.ok().flatten().unwrap_or(position);
                latest_seek = expected.map(drop);
            } else {
                let expected = latest_seek.and_then(|()| self.read(position));
                let (result, taken) = match call {
                    2 => peek(reader, len),
                    _ => read(reader, len.max(1)),
                };
                assert_eq!(
                    result.as_ref().err(),
                    expected.err().as_ref(),
                    "at {position}"
                );
                if let (Ok(bytes), Ok(rest)) = (result, expected) {
                    assert!(rest.starts_with(&bytes) && bytes.is_empty() == rest.is_empty());
                    // Every chunk that it touches, and not only the first.
                    let offsets = (position..position + bytes.len() as u64).rev();
                    assert!(
                        offsets
                            .step_by(CHUNK)
                            .all(|offset| self.read(offset).is_ok())
                    );
                }
                position += taken as u64;
            }
            assert_eq!(reader.stream_position().unwrap(), position);
        }
        Ok(())
    }
}

fn seek_from(choices: &mut Unstructured, len: usize) -> Result<SeekFrom> {
    let far = [i64::MIN, i64::MAX, 1 << 52, 0];
    let offset = match choices.int_in_range(0..=7)? {
        0 => *choices.choose(&far)?,
        1..4 => -(len as i64),
        _ => len as i64,
    };
    let start = SeekFrom::Start(offset.unsigned_abs());
    choices
        .choose(&[start, SeekFrom::Current(offset), SeekFrom::End(offset)])
        .copied()
}

/// The bytes of one `read`, and their count.
fn read(reader: &mut impl Read, len: usize) -> (Result<Vec<u8>, Error>, usize) {
    let mut output = vec![0; len];
    let result = cause(persist(|| reader.read(&mut output)));
    let len = result.unwrap_or(0);
    assert!(
        output[len..] == vec![0; output.len() - len],
        "it left bytes that it did not report"
    );
    output.truncate(len);
    (result.map(|_| output), len)
}

/// The bytes of one `fill_buf`, and how many of them were then consumed.
fn peek(reader: &mut impl BufRead, most: usize) -> (Result<Vec<u8>, Error>, usize) {
    let result = cause(persist(|| reader.fill_buf().map(<[u8]>::to_vec)));
    let len = result.as_ref().map_or(0, Vec::len).min(most);
    reader.consume(len);
    (result, len)
}

/// The async reader, polled once for each call.
struct Blocking(AsyncReader<Flaky>);

fn poll<T>(call: impl FnOnce(&mut Context<'_>) -> Poll<io::Result<T>>) -> io::Result<T> {
    match call(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => Err(ErrorKind::WouldBlock.into()),
    }
}

impl Read for Blocking {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let mut output = ReadBuf::new(output);
        poll(|context| Pin::new(&mut self.0).poll_read(context, &mut output))?;
        Ok(output.filled().len())
    }
}

impl BufRead for Blocking {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        let reader = Pin::new(&mut self.0);
        poll(|context| reader.poll_fill_buf(context))
    }

    fn consume(&mut self, len: usize) {
        Pin::new(&mut self.0).consume(len);
    }
}

impl Seek for Blocking {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        Pin::new(&mut self.0).start_seek(from)?;
        self.stream_position()
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        persist(|| poll(|context| Pin::new(&mut self.0).poll_complete(context)))
    }
}
