//! Version 2 ICC profiles.

/// The red, green and blue primaries in XYZ, adapted to D50.
type Primaries = [[f64; 3]; 3];

pub const SRGB: Primaries =
    [[0.43607, 0.22249, 0.01392], [0.38515, 0.71687, 0.09708], [0.14307, 0.06061, 0.7141]];
pub const P3: Primaries =
    [[0.51512, 0.2412, -0.00105], [0.29198, 0.69225, 0.04189], [0.1571, 0.06657, 0.78407]];
const D50: [f64; 3] = [0.9642, 1.0, 0.8249];

pub fn rgb(primaries: Primaries, gamma: f64) -> Vec<u8> {
    rgb_with_curve(primaries, curve(&[(gamma * 256.0) as u16]))
}

/// sRGB as cameras embed it, with its curve as a table.
pub fn srgb() -> Vec<u8> {
    let light = |v: f64| if v <= 0.04045 { v / 12.92 } else { ((v + 0.055) / 1.055).powf(2.4) };
    let table = (0..1024).map(|at| (light(f64::from(at) / 1023.0) * 65_535.0).round() as u16);
    rgb_with_curve(SRGB, curve(&Vec::from_iter(table)))
}

pub fn linear_grey() -> Vec<u8> {
    profile(b"mntrGRAYXYZ ", &[(b"kTRC", curve(&[256])), (b"wtpt", xyz(D50))])
}

/// A press on which every ink prints grey: full cyan takes 40 from L*, and full black takes 60.
pub fn cmyk() -> Vec<u8> {
    let identity = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0];
    let mut table = [&b"mft1\0\0\0\0\x04\x03\x02\0"[..], &fixed(&identity)].concat();
    table.extend((0..4).flat_map(|_| 0..=255));
    table.extend(
        (0..16).flat_map(|inks: u8| [255 - (inks >> 3) * 102 - (inks & 1) * 153, 128, 128]),
    );
    table.extend((0..3).flat_map(|_| 0..=255));
    profile(b"prtrCMYKLab ", &[(b"A2B0", table), (b"wtpt", xyz(D50))])
}

fn rgb_with_curve([red, green, blue]: Primaries, curve: Vec<u8>) -> Vec<u8> {
    let points = [(b"rXYZ", red), (b"gXYZ", green), (b"bXYZ", blue), (b"wtpt", D50)];
    let mut tags = Vec::from(points.map(|(name, point)| (name, xyz(point))));
    tags.extend([b"rTRC", b"gTRC", b"bTRC"].map(|name| (name, curve.clone())));
    profile(b"mntrRGB XYZ ", &tags)
}

fn fixed(values: &[f64]) -> Vec<u8> {
    values.iter().flat_map(|value| ((value * 65_536.0).round() as i32).to_be_bytes()).collect()
}

fn xyz(point: [f64; 3]) -> Vec<u8> {
    [&b"XYZ \0\0\0\0"[..], &fixed(&point)].concat()
}

/// One value is an exponent in 256ths; more are a table.
fn curve(values: &[u16]) -> Vec<u8> {
    let mut tag = [&b"curv\0\0\0\0"[..], &(values.len() as u32).to_be_bytes()].concat();
    tag.extend(values.iter().flat_map(|value| value.to_be_bytes()));
    tag.resize(tag.len().next_multiple_of(4), 0);
    tag
}

fn profile(class_and_spaces: &[u8; 12], tags: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = vec![0; 128];
    file[8] = 2;
    file[12..24].copy_from_slice(class_and_spaces);
    file[36..40].copy_from_slice(b"acsp");
    file[68..80].copy_from_slice(&fixed(&D50));
    file.extend((tags.len() as u32).to_be_bytes());
    let mut end = file.len() + 12 * tags.len();
    for (name, body) in tags {
        file.extend(
            [**name, (end as u32).to_be_bytes(), (body.len() as u32).to_be_bytes()].concat(),
        );
        end += body.len();
    }
    file.extend(tags.iter().flat_map(|(_, body)| body));
    file[..4].copy_from_slice(&(end as u32).to_be_bytes());
    file
}
