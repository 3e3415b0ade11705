//! A whole class's exam: fair variants, the documents, and marking a spreadsheet.

mod document;
mod marking;
mod variants;
