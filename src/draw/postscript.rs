//! A scene as PostScript that follows the Document Structuring Conventions (DSC).

use std::fmt;

use itertools::Itertools;

use super::palette::Colour;
use super::scene::{DASHES, Figure, Pen, Point, STROKE_WIDTH, Scene, Size, THICK_STROKE_WIDTH};
use super::text::{Font, escape, is_latin1};

/// Defines one procedure for each kind of figure.
const PROLOG: &str = include_str!("prolog.ps");

/// The DSC allow 255 bytes a line. This leaves room for what stands around a string.
const MAX_STRING_BYTES: usize = 160;

pub struct PostScript<'a>(pub &'a Scene);

impl fmt::Display for PostScript<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let PostScript(scene) = self;
        let (Size { width, height }, scale) = (scene.page(), scene.scale());
        let title = string_pieces(scene.title.first().map_or("", |line| &line.text)).remove(0);
        writeln!(
            f,
            "%!PS-Adobe-3.0\n\
             %%Title: ({title})\n\
             %%Creator: ruleprobe\n\
             %%BoundingBox: 0 0 {width} {height}\n\
             %%DocumentMedia: Picture {width} {height} 0 () ()\n\
             %%DocumentNeededResources: font Courier Courier-Bold\n\
             %%DocumentData: Clean7Bit\n\
             %%LanguageLevel: 2\n\
             %%Pages: 1\n\
             %%EndComments\n\
             %%BeginProlog\n{PROLOG}%%EndProlog\n\
             %%BeginSetup\n\
             %%IncludeResource: font Courier\n\
             %%IncludeResource: font Courier-Bold\n\
             << /PageSize [{width} {height}] >> setpagedevice\n\
             ruleprobe begin"
        )?;
        for font in [Font::Bold, Font::Plain, Font::Small] {
            let face = if font == Font::Bold { "Courier-Bold" } else { "Courier" };
            writeln!(f, "/{font:?} /{face} {} latin1-font def", font.size())?;
        }
        writeln!(
            f,
            "%%EndSetup\n\
             %%Page: 1 1\n\
             save 0 {height} translate {scale} -{scale} scale {STROKE_WIDTH} setlinewidth"
        )?;
        scene.figures.iter().try_for_each(|figure| write_figure(f, figure))?;
        writeln!(f, "restore showpage\n%%Trailer\nend\n%%EOF")
    }
}

fn write_figure(f: &mut fmt::Formatter, figure: &Figure) -> fmt::Result {
    match *figure {
        Figure::Box { corner: Point { x, y }, size, radius, fill, outline, pen } => {
            let (right, bottom) = (x + size.width, y + size.height);
            let (outline, fill) = (Rgb(outline), Rgb(fill));
            let call = format_args!("{outline} {fill} {x} {y} {right} {bottom} {radius} B");
            match pen {
                Pen::Plain => writeln!(f, "{call}"),
                Pen::Thick => {
                    writeln!(f, "gsave {THICK_STROKE_WIDTH} setlinewidth {call} grestore")
                }
                Pen::Dashed => writeln!(f, "gsave [{DASHES}] 0 setdash {call} grestore"),
            }
        }
        Figure::Disc { centre: Point { x, y }, radius, fill, outline } => {
            writeln!(f, "{} {} {x} {y} {radius} D", Rgb(outline), Rgb(fill))
        }
        Figure::Triangle { corners: [a, b, c], fill } => {
            writeln!(f, "{} {} {} {} {} {} {} A", a.x, a.y, b.x, b.y, c.x, c.y, Rgb(fill))
        }
        Figure::Wire { from, to, bend: [start, end], colour } => {
            writeln!(f, "{} {} {start} {end} {} {} {} W", from.x, from.y, to.x, to.y, Rgb(colour))
        }
        Figure::Text { at, centred, ref line, colour } => {
            let x = if centred { at.x - line.width() / 2 } else { at.x };
            let pieces = string_pieces(&line.text);
            let string = pieces.iter().format("\\\n");
            writeln!(f, "({string}) {x} {} {:?} {} T", at.y, line.font, Rgb(colour))
        }
    }
}

/// The inside of a string literal, in one or more pieces that each fit on a line.
fn string_pieces(text: &str) -> Vec<String> {
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    for letter in text.chars() {
        if piece.len() >= MAX_STRING_BYTES {
            pieces.push(std::mem::take(&mut piece));
        }
        match letter {
            '(' | ')' | '\\' => piece.extend(['\\', letter]),
            // At the start of a piece, a bare `%` would be taken for a DSC comment.
            ' '..='~' if letter != '%' => piece.push(letter),
            _ if is_latin1(letter) => piece += &format!("\\{:03o}", letter as u32),
            _ => piece += &escape(letter).replace('\\', r"\\"),
        }
    }
    pieces.push(piece);
    pieces
}

/// A colour as the prolog takes it.
struct Rgb(Colour);

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "16#{:x}", self.0.0)
    }
}
