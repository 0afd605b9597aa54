//! What the pictures promise, checked on the SVG, PostScript and DOT that they write.

use fastrand::Rng;
use itertools::Itertools;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use ruleprobe::diagnostic::Source;
use ruleprobe::draw::{Picture, graph_dot, net_dot};
use ruleprobe::graph::{Edge, Graph, Label, Term};
use ruleprobe::language::parse_graph;
use ruleprobe::petri::{PetriGraph, Transition};
use ruleprobe::stream::in_memory;

#[test]
fn random_graphs_are_legible_and_complete() {
    for seed in 0..300 {
        let graph = random_graph(&mut Rng::with_seed(seed), seed as usize % 25, 12);
        let page = Page::of_graph(&graph);
        page.assert_legible();
        assert_eq!((page.boxes.len(), page.discs.len()), (graph.edges.len(), graph.nodes.len()));
    }
}

#[test]
fn random_nets_are_legible_with_causes_above_effects() {
    for seed in 0..100 {
        let net = random_net(&mut Rng::with_seed(seed));
        let page = Page::read(&Picture::of_net(&net, "net"));
        page.assert_legible();
        let place = |&place: &usize| page.text(&net.graph.spell(&net.graph.edges[place]));
        for Transition { rule, takes, reads, makes, .. } in &net.transitions {
            assert!(takes.iter().chain(reads).all(|it| place(it).bottom < page.text(rule).top));
            assert!(makes.iter().all(|it| page.text(rule).bottom < place(it).top));
        }
    }
}

#[test]
fn children_stand_in_term_order_below_their_parent() {
    let page = Page::of_graph(&graph("Z(c), Y(b), X(a), If(p, a, b, c), V(q), Seq(root, p, q)"));
    let [seq, cond, v, x, y, z] = ["Seq", "If", "V", "X", "Y", "Z"].map(|label| page.text(label));
    assert!(seq.bottom < cond.top && cond.bottom < y.top);
    for [left, middle, right] in [[cond, seq, v], [x, cond, z], [x, y, z]] {
        assert!(left.centre() < middle.centre() && middle.centre() < right.centre());
    }
}

#[test]
fn trees_have_no_crossings() {
    let mut rng = Rng::with_seed(1);
    let mut children = vec![String::new(); 200];
    for child in 1..children.len() {
        children[rng.usize(..child)] += &format!(", n{child}");
    }
    let mut edges =
        children.iter().enumerate().map(|(n, below)| format!("E{n}(n{n}{below})")).collect_vec();
    rng.shuffle(&mut edges);
    for [a, b] in Page::of_graph(&graph(&edges.join(","))).wires.iter().array_combinations() {
        assert!(a.bend != b.bend || (a.from[0] - b.from[0]) * (a.to[0] - b.to[0]) >= 0.0);
    }
}

#[test]
fn tentacles_and_values_show_their_positions() {
    let page = Page::of_graph(&graph(r#"Bin(e, "+", l, 7)"#));
    let texts = page.texts.iter().map(|(text, _)| text.as_str()).sorted().collect_vec();
    assert_eq!(texts, ["1", r#"2: "+""#, "3", "4: 7", "Bin", "e", "l", "title"]);
}

#[test]
fn many_parts_fill_a_landscape_page() {
    let page = Page::of_graph(&graph(&(0..200).map(|n| format!("A(n{n})")).join(",")));
    assert!((1.0..2.5).contains(&(page.bounds.right / page.bounds.bottom)));
}

#[test]
fn deep_graphs_hubs_and_long_links_stay_linear_in_size() {
    const EDGES: u32 = 20_000;
    let label = Label::new("Cons", 3);
    let third_nodes: [fn(u32) -> u32; 3] = [|n| n, |_| EDGES, |n| EDGES - n];
    for third in third_nodes {
        let edge = |n| Edge { label, terms: [n, n + 1, third(n)].map(Term::node)[..].into() };
        let graph = Graph { nodes: node_names(EDGES + 1), edges: (0..EDGES).map(edge).collect() };
        let postscript = Picture::of_graph(&graph, "deep").postscript();
        assert!(postscript.lines().count() < 30 * EDGES as usize);
        assert!(page_size(&postscript).iter().all(|side| (1..=7200).contains(side)));
    }
}

#[test]
fn links_too_long_to_draw_end_at_copies_of_their_node() {
    let graph = graph(&(0..120).map(|n| format!("A(n{n}, n{}, n{})", n + 1, 120 - n)).join(","));
    let page = Page::of_graph(&graph);
    page.assert_legible();
    assert!(page.discs.len() > graph.nodes.len());
}

const AWKWARD: &str = "a)(\\\"<script>&amp;\n%%EOF\u{0}é日😀";

#[test]
fn text_stays_text_in_svg() {
    let page = Page::read(&Picture::of_graph(&Graph::default(), AWKWARD));
    page.text(r#"a)(\"<script>&amp;\u000a%%EOF\u0000é日😀"#);
}

#[test]
fn text_stays_text_in_postscript() {
    let postscript = Picture::of_graph(&Graph::default(), AWKWARD).postscript();
    let string = r#"(a\)\(\\"<script>&amp;\\u000a\045\045EOF\\u0000\351\\u65e5\\ud83d\\ude00)"#;
    assert!(postscript.contains(&format!("\n%%Title: {string}\n")));
    assert!(postscript.contains(&format!("\n{string} ")));
}

#[test]
fn text_stays_text_in_dot() {
    let string = r#""a)(\\\"<script>&amp;amp;\\u000a%%EOF\\u0000é日😀""#;
    assert!(in_memory(|out| graph_dot(&Graph::default(), AWKWARD, out)).contains(string));
}

#[test]
fn long_text_is_shown_whole_in_short_postscript_lines() {
    let long = "😀".repeat(1000);
    let picture = Picture::of_graph(&graph(&format!("A(\"{long}\")")), &long);
    let postscript = picture.postscript();
    assert!(postscript.is_ascii() && postscript.lines().all(|line| line.len() <= 255));
    let page = Page::read(&picture);
    page.assert_legible();
    assert_eq!(page.texts.iter().flat_map(|(text, _)| text.matches('😀')).count(), 2000);
}

#[test]
fn the_bounding_box_is_the_page() {
    let picture = Picture::of_graph(&graph("Add(e, l, r)"), "title");
    let (postscript, Area { right, bottom, .. }) =
        (picture.postscript(), Page::read(&picture).bounds);
    assert_eq!(page_size(&postscript), [right as u32, bottom as u32]);
    assert!(postscript.contains(&format!("/PageSize [{right} {bottom}]")));
}

#[test]
fn dot_tells_the_kinds_of_arc_apart() {
    let transition = Transition {
        rule: "step".into(),
        level: 2,
        takes: vec![0],
        reads: vec![1],
        makes: vec![2],
        inhibitors: vec![vec![3], vec![4, 5]],
    };
    let (graph, transitions) = (graph("A, B, C, D, E, F"), vec![transition]);
    let net = PetriGraph { graph, marked: vec![0], transitions, goal_rules: vec![] };
    let dot = in_memory(|out| net_dot(&net, "", out));
    let marks = ["->", "=normal", "=odot", "all of", "●", "level 2"];
    assert_eq!(marks.map(|mark| dot.matches(mark).count()), [7, 2, 2, 1, 1, 1]);
}

fn graph(edges: &str) -> Graph {
    parse_graph(&Source::new("test", edges)).unwrap()
}

fn node_names(count: u32) -> Vec<String> {
    (0..count).map(|n| if n % 7 == 6 { format!("節点{n}") } else { format!("n{n}") }).collect()
}

/// No two edges have the same label.
fn random_graph(rng: &mut Rng, edges: usize, max_arity: usize) -> Graph {
    let nodes = rng.u32(1..30);
    let edge = |number| {
        let arity = if rng.u8(..20) == 0 { max_arity } else { rng.usize(..5) };
        let name = format!("{}{number}", rng.choice(["A", "LongerLabel", "日本語"]).unwrap());
        let term = |_| match rng.u8(..10) {
            0 => Term::int(rng.i64(-9..9)),
            1 => Term::string("<&>"),
            _ => Term::node(rng.u32(..nodes)),
        };
        Edge { label: Label::new(&name, arity), terms: (0..arity).map(term).collect() }
    };
    Graph { nodes: node_names(nodes), edges: (0..edges).map(edge).collect() }
}

fn random_net(rng: &mut Rng) -> PetriGraph {
    let mut net = PetriGraph { marked: vec![0, 1], ..PetriGraph::default() };
    let mut places = net.marked.len();
    for number in 0..rng.usize(..15) {
        let (cause_count, make_count) = (rng.usize(..4), rng.usize(..3));
        let mut takes = rng.choose_multiple(0..places, cause_count);
        let reads = takes.split_off(rng.usize(..=takes.len()));
        let makes = (places..places + make_count).collect();
        places += make_count;
        let (rule, level) = (format!("rule{number}"), rng.usize(..3));
        net.transitions.push(Transition { rule, level, takes, reads, makes, inhibitors: vec![] });
    }
    for Transition { takes, reads, makes, inhibitors, .. } in &mut net.transitions {
        let used = [&takes[..], reads, makes].concat();
        for size in (1..4).filter(|_| rng.bool()).collect_vec() {
            let group = rng.choose_multiple((0..places).filter(|it| !used.contains(it)), size);
            inhibitors.extend((!group.is_empty()).then_some(group));
        }
    }
    net.graph = random_graph(rng, places, 4);
    net
}

fn page_size(postscript: &str) -> Vec<u32> {
    let sides = postscript.lines().find_map(|line| line.strip_prefix("%%BoundingBox: 0 0 "));
    sides.unwrap().split(' ').map(|side| side.parse().unwrap()).collect()
}

/// The figures of a picture, read back from its SVG.
#[derive(Default)]
struct Page {
    bounds: Area,
    boxes: Vec<Area>,
    discs: Vec<Area>,
    texts: Vec<(String, Area)>,
    wires: Vec<Wire>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Area {
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

/// Upright from both ends to the heights in `bend`, and curved between those.
struct Wire {
    from: [f64; 2],
    to: [f64; 2],
    bend: [f64; 2],
}

impl Page {
    fn of_graph(graph: &Graph) -> Page {
        Page::read(&Picture::of_graph(graph, "title"))
    }

    fn read(picture: &Picture) -> Page {
        let (svg, mut page) = (picture.svg(), Page::default());
        let mut reader = Reader::from_str(&svg);
        loop {
            let tag = match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => tag,
                Event::Eof => return page,
                _ => continue,
            };
            let attribute = |name: &str| tag.try_get_attribute(name).unwrap();
            let numbers = |name| -> Vec<f64> {
                let value = attribute(name).unwrap().value;
                value.split([' ', 'M', 'V', 'C']).filter_map(|it| it.parse().ok()).collect()
            };
            let number = |name| numbers(name)[0];
            match tag.name().as_ref() {
                "svg" => {
                    page.bounds = Area::new(0.0, 0.0, numbers("viewBox")[2], numbers("viewBox")[3])
                }
                "rect" => {
                    let [x, y, width, height] = ["x", "y", "width", "height"].map(number);
                    page.boxes.push(Area::new(x, y, width, height));
                }
                "circle" => {
                    let [x, y, r] = ["cx", "cy", "r"].map(number);
                    page.discs.push(Area::new(x - r, y - r, 2.0 * r, 2.0 * r));
                }
                "path" => {
                    let d = numbers("d");
                    page.wires.push(Wire {
                        from: [d[0], d[1]],
                        to: [d[7], d[9]],
                        bend: [d[2], d[8]],
                    });
                }
                "text" => {
                    let text =
                        unescape(&reader.read_text(tag.name()).unwrap()).unwrap().into_owned();
                    let [x, y, size] = ["x", "y", "font-size"].map(number);
                    let ems = text.chars().map(|letter| if letter.is_ascii() { 0.6 } else { 1.3 });
                    let width = ems.sum::<f64>() * size;
                    let left = if attribute("text-anchor").is_some() { x - width / 2.0 } else { x };
                    page.texts.push((text, Area::new(left, y - 0.7 * size, width, 0.9 * size)));
                }
                name => assert!(["title", "polygon"].contains(&name), "unexpected <{name}>"),
            }
        }
    }

    fn text(&self, wanted: &str) -> Area {
        self.texts.iter().find(|(text, _)| text == wanted).expect(wanted).1
    }

    fn assert_legible(&self) {
        let texts = self.texts.iter().map(|(_, area)| *area).collect_vec();
        let marks = [&texts[..], &self.discs].concat();
        let wires = self.wires.iter().flat_map(Wire::areas).collect_vec();
        assert!(marks.iter().chain(&self.boxes).chain(&wires).all(|it| self.bounds.holds(it)));
        for [a, b] in
            self.boxes.iter().array_combinations().chain(marks.iter().array_combinations())
        {
            assert!(!a.overlaps(b), "{a:?} overlaps {b:?}");
        }
        for (frame, mark) in self.boxes.iter().cartesian_product(&marks) {
            assert!(frame.holds(mark) || !frame.overlaps(mark), "{frame:?} cuts {mark:?}");
        }
        for (area, wire) in self.boxes.iter().chain(&texts).cartesian_product(&wires) {
            assert!(!area.overlaps(wire), "{wire:?} runs through {area:?}");
        }
    }
}

impl Area {
    fn new(left: f64, top: f64, width: f64, height: f64) -> Area {
        Area { left, top, right: left + width, bottom: top + height }
    }

    fn centre(&self) -> f64 {
        self.left.midpoint(self.right)
    }

    fn overlaps(&self, other: &Area) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn holds(&self, other: &Area) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }
}

impl Wire {
    fn areas(&self) -> [Area; 3] {
        let Wire { from: [x, top], to: [to_x, bottom], bend: [start, end] } = *self;
        [
            Area { left: x, top, right: x, bottom: start },
            Area { left: x.min(to_x), top: start, right: x.max(to_x), bottom: end },
            Area { left: to_x, top: end, right: to_x, bottom },
        ]
    }
}
