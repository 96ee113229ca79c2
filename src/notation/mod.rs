//! Boards, goals and move lists to and from text.
