//! What each tactic does in a fight.
