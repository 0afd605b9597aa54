//! A scene as SVG.

use std::fmt;

use itertools::Itertools;
use quick_xml::escape::escape;

use super::palette::PAPER;
use super::scene::{DASHES, Figure, Pen, Point, STROKE_WIDTH, Scene, Size, THICK_STROKE_WIDTH};
use super::text::Font;

/// Fonts with Courier's widths.
const FONTS: &str = "'Liberation Mono', Menlo, 'Courier New', Courier, monospace";

pub struct Svg<'a>(pub &'a Scene);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Svg(scene) = self;
        let (page, Size { width, height }) = (scene.page(), scene.size);
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}pt\" height=\"{}pt\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONTS}\" fill=\"none\" \
             stroke-width=\"{STROKE_WIDTH}\" xml:space=\"preserve\">",
            page.width, page.height,
        )?;
        let title = scene.title.iter().map(|line| escape(&line.text)).format("");
        writeln!(f, "<title>{title}</title>")?;
        writeln!(
            f,
            r#"<polygon points="0,0 {width},0 {width},{height} 0,{height}" fill="{PAPER}"/>"#
        )?;
        scene.figures.iter().try_for_each(|figure| write_figure(f, figure))?;
        writeln!(f, "</svg>")
    }
}

fn write_figure(f: &mut fmt::Formatter, figure: &Figure) -> fmt::Result {
    match figure {
        Figure::Box { corner: Point { x, y }, size, radius, fill, outline, pen } => {
            let pen = match pen {
                Pen::Plain => String::new(),
                Pen::Thick => format!(r#" stroke-width="{THICK_STROKE_WIDTH}""#),
                Pen::Dashed => format!(r#" stroke-dasharray="{DASHES}""#),
            };
            writeln!(
                f,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" rx=\"{radius}\" \
                 fill=\"{fill}\" stroke=\"{outline}\"{pen}/>",
                size.width, size.height,
            )
        }
        Figure::Disc { centre: Point { x, y }, radius, fill, outline } => writeln!(
            f,
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{outline}"/>"#
        ),
        Figure::Triangle { corners, fill } => {
            let points = corners.iter().flat_map(|corner| [corner.x, corner.y]).format(" ");
            writeln!(f, r#"<polygon points="{points}" fill="{fill}"/>"#)
        }
        Figure::Wire { from: Point { x, y }, to, bend: [start, end], colour } => {
            let (middle, Point { x: to_x, y: to_y }) = (start.midpoint(*end), to);
            writeln!(
                f,
                "<path d=\"M{x} {y}V{start}C{x} {middle} {to_x} {middle} {to_x} {end}V{to_y}\" \
                 stroke=\"{colour}\"/>"
            )
        }
        Figure::Text { at: Point { x, y }, centred, line, colour } => {
            let anchor = if *centred { r#" text-anchor="middle""# } else { "" };
            let weight = if line.font == Font::Bold { r#" font-weight="bold""# } else { "" };
            writeln!(
                f,
                r#"<text x="{x}" y="{y}" font-size="{}" fill="{colour}"{anchor}{weight}>{}</text>"#,
                line.font.size(),
                escape(&line.text),
            )
        }
    }
}
