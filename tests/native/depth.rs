//! Reversed against standard Z, and the split picture that shows both.

use depthglass::scene::Material;
use glam::Vec3;

use crate::harness::{Harness, assert_alike, assert_flat};
use crate::reference::Picture;
use crate::scenes::{AHEAD, scene, sheet};

/// Pixels of `plates` where the orange plate at the back shows.
fn fighting(picture: &Picture) -> usize {
    picture
        .pixels
        .iter()
        .filter(|[red, _, blue, _]| i32::from(*red) > i32::from(*blue) + 20)
        .count()
}

#[test]
fn the_plates_fight_in_standard_z_only() {
    let mut harness = Harness::new(640, 360);
    for option in ["samples=4", "samples=1", "near=0.001", "far=20km"] {
        assert_eq!(fighting(&harness.draw(&format!("scene=plates&{option}"))), 0, "{option}");
        let standard = harness.draw(&format!("scene=plates&depth=standard&{option}"));
        assert!(fighting(&standard) > 10_000, "{option}: {}", fighting(&standard));
    }
    // Pushing the near plane out is the other cure.
    assert_eq!(fighting(&harness.draw("scene=plates&depth=standard&near=50")), 0);
}

#[test]
fn each_half_of_a_split_is_the_picture_of_its_own_settings() {
    let mut harness = Harness::new(200, 120);
    for (base, compared) in [
        ("scene=plates", "depth=standard"),
        ("scene=crossing&method=unsorted&samples=1", "method=exact&samples=4&background=#fff"),
        ("scene=crossing&method=unsorted&samples=1", "method=classic"),
        ("scene=layers", "sheet-count=3"),
    ] {
        let left = harness.draw(base);
        let mut expected = harness.draw(&format!("{base}&{compared}"));
        assert!(left != expected);
        for (row, left_row) in expected.pixels.chunks_mut(200).zip(left.pixels.chunks(200)) {
            row[..90].copy_from_slice(&left_row[..90]);
        }
        let split = format!("{base}&split=0.45&compare-{}", compared.replace('&', "&compare-"));
        assert_alike(&expected, &harness.draw(&split), 0, &split);
        assert_eq!(harness.figure().stats().len(), 2);
    }
}

#[test]
fn the_planes_clip_in_both_mappings() {
    let walls = [(1.0, Vec3::X), (10.0, Vec3::Y)];
    let walls = walls.map(|(distance, color)| (sheet(distance, 1), Material::unlit(color, None)));
    let mut harness = Harness::new(16, 16).with(scene(walls));
    for depth in ["reversed", "standard"] {
        for (planes, color) in [
            ("near=0.99", [255, 0, 0, 255]),
            ("near=1.01&far=10.1", [0, 255, 0, 255]),
            ("near=1.01&far=9.9", [0, 0, 255, 255]),
        ] {
            let query = format!("{AHEAD}&background=#00f&depth={depth}&{planes}");
            assert_flat(&harness.draw(&query), color, &query);
        }
    }
}

#[test]
fn the_sky_hides_nothing_however_far() {
    let wall = (sheet(1e9, 1), Material::unlit(Vec3::Y, None));
    let mut harness = Harness::new(16, 16).with(scene([wall]));
    for depth in ["reversed", "standard"] {
        let picture = harness.draw(&format!("{AHEAD}&background=sky&depth={depth}"));
        assert_flat(&picture, [0, 255, 0, 255], depth);
    }
}
