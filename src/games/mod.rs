//! Generated trees. Each makes its children again at every visit, so memory is O(depth).

mod connect_four;
mod ludo;
mod tic_tac_toe;
mod uniform;

pub use connect_four::{ConnectFour, ConnectFourError};
pub use ludo::{Ludo, LudoError, LudoMove};
pub use tic_tac_toe::{TicTacToe, TicTacToeError};
pub use uniform::{Order, Uniform};
