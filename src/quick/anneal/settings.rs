//! The numbers of each stage of annealing. A search for the shortest results on seeded scrambles chose
//! them. For scale, a tile that ends one step from its home costs about 20.

#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// Whether jumps are to be bridged. If not, new pushes may begin with one.
    pub is_legal: bool,
    /// The costs of a push, of each tile in it, and of a jump.
    pub push: i32,
    pub slide: i32,
    pub jump: i32,
    pub temperature: i32,
    /// What a sweep adds to the urgency of a wrong tile, and to its slope.
    pub rise: i32,
    pub tilt: i16,
    /// What a push costs more where the path has seldom had one like it.
    pub habit: i32,
    /// How many more pushes may grow than were taken out, and how much they may lose on the way.
    pub longest: usize,
    pub patience: i32,
    /// How far chance sways the choice of a push, and what it counts that it leads to the other side.
    pub noise: i32,
    pub pull: i32,
    /// For every hundred pushes, the tries at reordering, at regrowing anywhere, and at regrowing
    /// where a push meets a wrong tile.
    pub reorderings: usize,
    pub regrowths: usize,
    pub focused_regrowths: usize,
    /// The chance, in percent, that the last of these happen within the push, and not at its end.
    pub splitting: usize,
}

/// The settings at its start, and the last values of those that change.
pub(super) struct Stage {
    pub first: Settings,
    jump: i32,
    temperature: i32,
    rise: i32,
    habit: i32,
}

impl Stage {
    /// `progress` runs from 0 to 1.
    pub fn at(&self, progress: f32) -> Settings {
        let between =
            |first: i32, last: i32, part: f32| first + ((last - first) as f32 * part) as i32;
        let first = self.first;
        Settings {
            jump: between(first.jump, self.jump, progress * progress * progress),
            temperature: between(first.temperature, self.temperature, progress),
            rise: between(first.rise, self.rise, progress),
            habit: between(first.habit, self.habit, progress),
            ..first
        }
    }

    /// Goes on from this one's end, and would rather add moves than leave a right tile wrong. It keeps
    /// the path's order, since reordering would undo the moves that have evened out two cycles.
    pub fn gentler(&self) -> Stage {
        let last = self.at(1.0);
        let [push, slide, temperature] = [last.push, last.slide, last.temperature].map(|it| it / 2);
        Stage {
            first: Settings { push, slide, temperature, reorderings: 0, ..last },
            temperature,
            ..*self
        }
    }
}

/// Stays near the heat at which the pieces of a scramble fall into place.
pub(super) const JUMPING: Stage = Stage {
    first: Settings {
        is_legal: false,
        push: 61,
        slide: 0,
        jump: 34,
        temperature: 27,
        rise: 34,
        tilt: 400,
        habit: 15,
        longest: 3,
        patience: 170,
        noise: 18,
        pull: 44,
        reorderings: 145,
        regrowths: 31,
        focused_regrowths: 18,
        splitting: 7,
    },
    jump: 64,
    temperature: 24,
    rise: 78,
    habit: 35,
};

pub(super) const MULTI_TILE: Stage = Stage {
    first: Settings {
        is_legal: true,
        push: 21,
        slide: 0,
        jump: 70,
        temperature: 10,
        rise: 30,
        tilt: 0,
        habit: 0,
        longest: 4,
        patience: 90,
        noise: 20,
        pull: 26,
        reorderings: 90,
        regrowths: 6,
        focused_regrowths: 450,
        splitting: 27,
    },
    jump: 70_000,
    temperature: 7,
    rise: 580,
    habit: 0,
};

pub(super) const SINGLE_TILE: Stage = Stage {
    first: Settings {
        is_legal: true,
        push: 0,
        slide: 16,
        jump: 140,
        temperature: 12,
        rise: 23,
        tilt: 0,
        habit: 0,
        longest: 9,
        patience: 130,
        noise: 9,
        pull: 30,
        reorderings: 22,
        regrowths: 14,
        focused_regrowths: 100,
        splitting: 73,
    },
    jump: 40_000,
    temperature: 7,
    rise: 430,
    habit: 0,
};
