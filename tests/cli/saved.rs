//! Every reader gives the same result for a file as people save it, and users' text stays text.

use crate::support::Sandbox;

fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}"
        .encode_utf16()
        .chain(text.replace("UTF-8", "UTF-16").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect()
}

/// The text has a label with an `ä`, which XML has only in the text of an element or attribute.
fn variants(text: &str) -> Vec<Vec<u8>> {
    let mut texts = vec![
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.replace("  ", "\t"),
        text.trim_end().to_owned(),
    ];
    if !text.starts_with("<?xml") {
        return texts.into_iter().map(Into::into).collect();
    }
    texts.push(text.replace('ä', "&#228;"));
    texts.push(
        text.replace("<string>", "<!-- a remark --><string><![CDATA[")
            .replace("</string>", "]]></string>"),
    );
    let (head, body) = text.split_once("?>").unwrap();
    let prefixed =
        body.replace('<', "<p:").replace("<p:/", "</p:").replacen('>', " xmlns:p='urn:p'>", 1);
    texts.push(format!("{head}?>{prefixed}"));
    let latin =
        text.replace("UTF-8", "ISO-8859-1").chars().map(|it| u8::try_from(it).unwrap()).collect();
    texts.into_iter().map(Into::into).chain([utf16(text), latin]).collect()
}

#[test]
fn every_reader_takes_each_way_to_save_a_file() {
    let sandbox = Sandbox::new().with_examples().with("in.calc", "ä +\n  2 * x\n");
    sandbox.write(
        "g.rules",
        "start { Sä(x) }\ngenerate {\n  rule r { take Sä(x) make B(x, \"ä\") } // ä\n}\n",
    );
    sandbox.write("g.ggx", sandbox.read("grammars/classes/classes.ggx").replace("Table", "Täble"));
    sandbox.run("init s.rules").exits(0);
    sandbox.run("convert g.rules -o g.gtxl").exits(0);
    for extension in ["gxl", "json", "edges"] {
        sandbox.run(&format!("convert --grammar s.rules in.calc -o in.{extension}")).exits(0);
    }
    sandbox.write(
        "in.gst",
        sandbox
            .read("grammars/classes/classes.gps/types.gty")
            .replace("int:size", "ä")
            .replace("in=1:", ""),
    );
    for name in ["g.rules", "g.gtxl", "g.ggx", "in.calc", "in.gxl", "in.json", "in.edges", "in.gst"]
    {
        let (flags, output) = if name.starts_with('g') {
            ("", "out.rules")
        } else {
            ("--grammar s.rules", "out.edges")
        };
        let read = |file: &str| {
            sandbox.run(&format!("convert {flags} '{file}' -o {output}")).exits(0);
            sandbox.read(output)
        };
        let (clean, (stem, extension)) = (read(name), name.split_once('.').unwrap());
        assert!(clean.contains('ä'));
        let other = format!("a folder/{stem}.{}", extension.to_uppercase());
        for (number, bytes) in variants(&sandbox.read(name)).into_iter().enumerate() {
            sandbox.write(&other, bytes);
            assert_eq!(read(&other), clean, "{name}, variant {number}");
        }
    }
}

#[test]
fn awkward_names_survive_the_formats_of_other_tools() {
    let awkward = "(a\\b) &quot;&lt;script&gt;../日本語";
    let sandbox = Sandbox::new().with_examples();
    let ggx = sandbox
        .read("grammars/classes/classes.ggx")
        .replace("name=\"Class%", &format!("name=\"{awkward}%"));
    sandbox.write("g.ggx", ggx.replace("name=\"share\"", &format!("name=\"{awkward}\"")));
    for (name, text) in sandbox.files("grammars/classes/classes.gps") {
        sandbox.write(&format!("g.gps/{name}"), text.replace(">table<", &format!(">:{awkward}<")));
    }
    for (grammar, host) in [("g.ggx", "ggx"), ("g.gps", "gst")] {
        sandbox.run(&format!("generate {grammar} -o {host} --html r.html")).exits(0);
        assert!(!sandbox.read("r.html").contains("<script>../"));
        assert!(sandbox.names(host).iter().all(|it| it == "suite.json" || it.starts_with("t00")));
        sandbox.run(&format!("coverage {grammar} --input {host}")).exits(0);
        sandbox.run(&format!("convert {grammar} -o g.rules")).exits(0);
        sandbox.run("check g.rules").exits(0);
    }
}
