//! The changes that annealing judges in place, against a plain replay of the whole path.

use std::collections::HashMap;

use oorandom::Rand32;

use super::chance::Chance;
use super::costs::{Costs, HOLE};
use super::draft::Draft;
use super::habits::EMPHASIS;
use super::path;
use super::regrow::regrow;
use super::reorder::Reorderer;
use super::settings::{JUMPING, MULTI_TILE, SINGLE_TILE, Settings};
use crate::puzzle::Size;
use crate::quick::convert::layout_of;
use crate::quick::score::{Cell, Scorer};
use crate::quick::tests::{any_puzzle, below};

/// By cell and step, the pushes that begin there less those that end there.
fn turns(path: &[Cell], scorer: &Scorer<'_>) -> HashMap<[Cell; 2], i32> {
    let mut turns = HashMap::new();
    for &[from, to] in path::pushes(path) {
        *turns.entry([from, scorer.step(from, to)]).or_default() += 1;
        *turns.entry([to, scorer.step(from, to)]).or_default() -= 1;
    }
    turns
}

fn afresh(draft: &Draft<'_>, path: &[Cell], usual: &[Cell]) -> i32 {
    let (costs, settings) = (&draft.costs, draft.settings);
    let mut board: Vec<_> = (0..costs.span).map(|cell| costs.ends[0][cell]).collect();
    let mut cost = settings.jump * path::jumps(path) as i32;
    for &[mut blank, end] in path::pushes(path) {
        cost += settings.push + costs.of(0, board[usize::from(blank)], HOLE + blank);
        board[usize::from(blank)] = HOLE + end;
        while blank != end {
            let next = blank.wrapping_add(draft.scorer.step(blank, end));
            board.swap(blank.into(), next.into());
            (blank, cost) = (next, cost + settings.slide);
        }
    }
    let usual = turns(usual, draft.scorer);
    for (turn, count) in turns(path, draft.scorer) {
        let usual = (EMPHASIS * 256.0 * *usual.get(&turn).unwrap_or(&0) as f32) as i32;
        cost += settings.habit * count * (128 * count - usual) / 256;
    }
    let on = |&cell: &Cell| costs.of(0, board[usize::from(cell)], costs.ends[1][cell]);
    cost + costs.cells.iter().map(on).sum::<i32>()
}

#[test]
fn without_heat_no_change_makes_a_path_cost_more() {
    let (random, chance, mut gains) = (&mut Rand32::new(5), &mut Chance::new(5), [0; 2]);
    for round in 0..90 {
        let size = Size::new(2 + below(random, 8), 2 + below(random, 8)).unwrap();
        let puzzle = any_puzzle(size, random);
        let layout = layout_of(&puzzle);
        let scorer = Scorer::new(&layout, None);
        let mut draft = Draft::new(&scorer, Costs::new(&layout, &scorer));
        let cells = draft.costs.cells.clone();
        for &cell in &cells {
            draft.costs.urge(&[[cell; 2]], below(random, 20_000) as i32);
        }
        if round % 2 == 0 {
            let pairs: Vec<_> =
                cells.iter().map(|&cell| [cell, chance.among(&cells).unwrap()]).collect();
            draft.costs.tilt(&pairs, 2_000, scorer.stride);
        }
        let stage = &[JUMPING, MULTI_TILE, SINGLE_TILE][round % 3];
        draft.settings = Settings { temperature: 0, ..stage.first };
        draft.open(&path::of(&layout, &[], &scorer), 0);
        for _ in 0..round % 30 {
            let [jump, other] = [(); 2].map(|()| chance.among(&cells).unwrap());
            let from = if chance.happens(15) { jump } else { draft.tip(0) };
            let [row, column] = if chance.happens(50) { [from, other] } else { [other, from] };
            draft.push(0, [from, path::corner(row, column, scorer.stride)]);
        }
        let mut path = path::tidied(&draft.path(), scorer.stride);
        let mut reorderer = Reorderer::default();
        let usual = path.clone();
        draft.habits.note(path::pushes(&usual), scorer.stride);
        draft.habits.form(&cells);
        for turn in 0..100 {
            // At this strength no cost is rounded.
            draft.settings.habit = if round % 9 == 0 && turn % 2 == 0 { 256 } else { 0 };
            let before = afresh(&draft, &path, &usual);
            if turn % 2 == 0 {
                draft.open(&path, 0);
                for _ in 0..chance.below(draft.count(0) + 1) {
                    let [from, to] = draft.pop(0);
                    draft.push(1, [to, from]);
                }
                let seed = chance.among(&cells).filter(|_| turn % 8 == 0);
                regrow(&mut draft, seed, &mut Vec::new(), chance);
                path = draft.path();
            } else {
                reorderer.reorder(&mut path, chance.among(&cells), 10, &mut draft, chance);
            }
            path = path::tidied(&path, scorer.stride);
            let after = afresh(&draft, &path, &usual);
            assert!(after <= before, "round {round}, turn {turn}: {puzzle:?}");
            gains[turn % 2] += usize::from(after < before);
        }
    }
    assert!(gains.iter().all(|&gains| gains > 100), "{gains:?}");
}
