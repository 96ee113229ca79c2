//! The looping animation. It uses SMIL, which runs where scripts may not, such as in a README.
//! A viewer that cannot animate shows the start.

use super::drawing::{Drawing, RIM, Tile, escape};
use super::history::History;

// Times are in seconds.
const OPENING_PAUSE: f64 = 1.2;
const PER_MOVE: f64 = 0.45;
const SLIDE: f64 = 0.26;
const FADE: f64 = 0.6;
const CLOSING_PAUSE: f64 = 2.5;
const EASING: &str = ".4 0 .2 1";

const TICK: &str = r##"<use href="#tick"/>"##;

/// Room under the cells for the progress bar and the caption.
const FOOTER: usize = 48;
/// The margin of those two.
const INSET: usize = RIM + 6;

pub(super) fn render(drawing: &Drawing) -> String {
    let timeline = Timeline { moves: drawing.replay.script.moves().len() };
    let footer = FOOTER * zoom(drawing) / 100;
    let tiles: String = drawing.tiles.iter().map(|each| tile(each, timeline)).collect();
    format!(
        include_str!("templates/animation.svg.in"),
        width = drawing.width,
        height = drawing.height + footer,
        title = drawing.replay.title(),
        tray = drawing.tray(footer),
        whole_picture =
            drawing.whole_picture().map_or(String::new(), |whole| timeline.finale(whole)),
        tiles = tiles,
        progress = progress_bar(drawing, timeline),
        captions = captions(drawing, timeline),
    )
}

/// The start, with nothing around the tray.
pub(super) fn still(drawing: &Drawing) -> String {
    let tile = |Tile { face, places, at_home }: &Tile| {
        let tick = if *at_home.first() { TICK } else { "" };
        format!("<g class=\"tile\" transform=\"translate({})\">{face}{tick}</g>\n", places.first())
    };
    format!(
        include_str!("templates/still.svg.in"),
        width = drawing.width,
        height = drawing.height,
        rows = drawing.replay.rows(),
        columns = drawing.replay.columns,
        tray = drawing.tray(0),
        tiles = drawing.tiles.iter().map(tile).collect::<String>(),
    )
}

/// In percent. A wide board is shown smaller, so what is written under it must be larger.
fn zoom(drawing: &Drawing) -> usize {
    (drawing.width * 100 / 524).max(100)
}

fn tile(tile: &Tile, timeline: Timeline) -> String {
    let motion = r#"animateTransform attributeName="transform" type="translate""#;
    format!(
        "<g class=\"tile\" transform=\"translate({})\">{}{}{}</g>\n",
        tile.places.first(),
        tile.face,
        timeline.glide(motion, &tile.places),
        timeline.shown_when(&tile.at_home, TICK),
    )
}

fn progress_bar(drawing: &Drawing, timeline: Timeline) -> String {
    let full = drawing.width - 2 * INSET;
    let width = |step: usize| (full * step).checked_div(timeline.moves).unwrap_or(full).to_string();
    let mut widths = History::new(width(0));
    (1..=timeline.moves).for_each(|step| widths.set(step, width(step)));
    let (top, height) = (drawing.height - 2, 5 * zoom(drawing) / 100);
    let bar = format!(r#"rect x="{INSET}" y="{top}" height="{height}" rx="2.5""#);
    format!(
        r##"<{bar} width="{full}" fill="#364055"/><{bar} width="{}" fill="#eef1f6">{}</rect>"##,
        widths.first(),
        timeline.glide(r#"animate attributeName="width""#, &widths),
    )
}

fn captions(drawing: &Drawing, timeline: Timeline) -> String {
    let (right, baseline) = (drawing.width - INSET, drawing.height + 29 * zoom(drawing) / 100);
    let size = (drawing.width / 22).min(17 * zoom(drawing) / 100);
    let text = format!(r#"text y="{baseline}" font-size="{size}""#);
    let script = &drawing.replay.script;
    let caption = |step| {
        let (counter, outlook) = (script.counter(step), escape(&script.outlook(step)));
        let both = format!(
            r#"<{text} x="{INSET}">{counter}</text><{text} x="{right}" text-anchor="end">{outlook}</text>"#
        );
        let mut is_now = History::new(false);
        is_now.set(step, true);
        if step < timeline.moves {
            is_now.set(step + 1, false);
        }
        timeline.shown_when(&is_now, &both) + "\n"
    };
    (0..=timeline.moves).map(caption).collect()
}

/// Turns a value for each step into an animation element, or into nothing if it never changes.
#[derive(Clone, Copy)]
struct Timeline {
    moves: usize,
}

impl Timeline {
    /// When the tiles come to rest at a step.
    fn arrival(step: usize) -> f64 {
        OPENING_PAUSE + (step as f64 - 1.0) * PER_MOVE + SLIDE
    }

    fn duration(self) -> f64 {
        Timeline::arrival(self.moves) + CLOSING_PAUSE
    }

    /// Eases from value to value as the tiles slide.
    fn glide(self, element: &str, values: &History<String>) -> String {
        let mut keys = vec![(0.0, values.first().as_str())];
        for (step, old, new) in values.changes() {
            let arrival = Timeline::arrival(step);
            keys.extend([(arrival - SLIDE, old.as_str()), (arrival, new.as_str())]);
        }
        if keys.len() == 1 {
            return String::new();
        }
        keys.push((self.duration(), values.last()));
        let splines = vec![EASING; keys.len() - 1].join(";");
        self.animate(&format!(r#"{element} calcMode="spline" keySplines="{splines}""#), &keys)
    }

    /// Wraps `content` so that it is seen at the steps that are true.
    fn shown_when(self, shown: &History<bool>, content: &str) -> String {
        let value = |&is_shown: &bool| if is_shown { "visible" } else { "hidden" };
        let mut keys = vec![(0.0, value(shown.first()))];
        keys.extend(
            shown
                .changes()
                .map(|(step, _, new)| (Timeline::arrival(step) - SLIDE / 2.0, value(new))),
        );
        let animation = match keys.len() {
            1 => String::new(),
            _ => self.animate(r#"animate attributeName="visibility" calcMode="discrete""#, &keys),
        };
        format!(r#"<g visibility="{}">{content}{animation}</g>"#, value(shown.first()))
    }

    /// Wraps `content` so that it fades in after the last move.
    fn finale(self, content: &str) -> String {
        let solved = Timeline::arrival(self.moves);
        let keys = [(0.0, "0"), (solved, "0"), (solved + FADE, "1"), (self.duration(), "1")];
        let animation = self.animate(r#"animate attributeName="opacity""#, &keys);
        format!(r#"<g opacity="0">{content}{animation}</g>"#)
    }

    fn animate(self, element: &str, keys: &[(f64, &str)]) -> String {
        let duration = self.duration();
        // A millisecond or better, however long it runs.
        let scale = 10f64.powf(duration.log10().ceil().max(2.0) + 3.0);
        let fraction = |time: f64| ((time / duration * scale).round() / scale).to_string();
        let (times, values): (Vec<_>, Vec<_>) =
            keys.iter().map(|&(time, value)| (fraction(time), value)).unzip();
        format!(
            r#"<{element} dur="{duration:.2}s" repeatCount="indefinite" keyTimes="{}" values="{}"/>"#,
            times.join(";"),
            values.join(";"),
        )
    }
}
