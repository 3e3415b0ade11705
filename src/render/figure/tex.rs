//! Any text as TeX that needs only the fonts that every installation has.

/// `text` as the argument of a command. `\glyph` gets the characters that those fonts lack.
pub fn escape(text: &str) -> String {
    text.chars().map(|c| spell(c).unwrap_or_else(|| glyph(c))).collect()
}

/// Whether `c` goes to `\glyph`.
pub fn is_missing(c: char) -> bool {
    spell(c).is_none()
}

/// The box that stands for a missing character. It shows the two halves of the code point, in hex.
fn glyph(c: char) -> String {
    let code = format!("{:04X}", u32::from(c));
    let (high, low) = code.split_at(code.len() / 2);
    format!("\\glyph{{{high}}}{{{low}}}")
}

fn spell(c: char) -> Option<String> {
    Some(match c {
        '&' | '%' | '#' => format!("\\{c}"),
        // Of TeX's text fonts, only the typewriter font has these at their ASCII codes.
        '\\' | '{' | '}' | '$' | '_' | '^' | '"' | '<' | '>' | '|' => {
            format!("\\texttt{{\\char{}}}", u32::from(c))
        }
        // These would join into dashes, quotation marks, ¿ and ¡.
        '-' | '\'' | '?' | '!' => format!("{c}{{}}"),
        '`' => "\\`{}".to_owned(),
        '\u{A0}' => "~".to_owned(),
        '~' => "${\\sim}$".to_owned(),
        '…' => "\\dots{}".to_owned(),
        ' '..='~' | '–' | '—' | '‘' | '’' | '“' | '”' | '¡' | '¿' => c.to_string(),
        'À'..='ž' if !"×÷ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų".contains(c) => {
            c.to_string()
        }
        _ => format!("${}$", symbol(c)?),
    })
}

fn symbol(c: char) -> Option<&'static str> {
    SYMBOLS.iter().find(|(symbol, _)| *symbol == c).map(|(_, math)| *math)
}

/// The characters that only math mode has.
#[rustfmt::skip]
const SYMBOLS: &[(char, &str)] = &[
    ('−', r"-"), ('≤', r"\le"), ('≥', r"\ge"), ('≠', r"\ne"), ('≈', r"{\approx}"), ('∞', r"\infty"),
    ('×', r"\times"), ('÷', r"\div"), ('±', r"\pm"), ('·', r"\cdot"), ('°', r"{}^\circ"),
    ('′', r"{}'"), ('¹', r"{}^1"), ('²', r"{}^2"), ('³', r"{}^3"), ('₀', r"{}_0"), ('₁', r"{}_1"),
    ('₂', r"{}_2"), ('₃', r"{}_3"), ('₄', r"{}_4"), ('₅', r"{}_5"), ('₆', r"{}_6"), ('₇', r"{}_7"),
    ('₈', r"{}_8"), ('₉', r"{}_9"), ('←', r"\leftarrow"), ('→', r"\rightarrow"), ('↑', r"\uparrow"),
    ('↓', r"\downarrow"), ('♠', r"\spadesuit"), ('♥', r"\heartsuit"), ('♦', r"\diamondsuit"),
    ('♣', r"\clubsuit"), ('α', r"\alpha"), ('β', r"\beta"), ('γ', r"\gamma"), ('δ', r"\delta"),
    ('ε', r"\varepsilon"), ('ζ', r"\zeta"), ('η', r"\eta"), ('θ', r"\theta"), ('ι', r"\iota"),
    ('κ', r"\kappa"), ('λ', r"\lambda"), ('μ', r"\mu"), ('ν', r"\nu"), ('ξ', r"\xi"), ('ο', r"o"),
    ('π', r"\pi"), ('ρ', r"\rho"), ('ς', r"\varsigma"), ('σ', r"\sigma"), ('τ', r"\tau"),
    ('υ', r"\upsilon"), ('φ', r"\varphi"), ('χ', r"\chi"), ('ψ', r"\psi"), ('ω', r"\omega"),
    ('Γ', r"\Gamma"), ('Δ', r"\Delta"), ('Θ', r"\Theta"), ('Λ', r"\Lambda"), ('Ξ', r"\Xi"),
    ('Π', r"\Pi"), ('Σ', r"\Sigma"), ('Φ', r"\Phi"), ('Ψ', r"\Psi"), ('Ω', r"\Omega"),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_is_text_or_math_or_else_a_box() {
        assert_eq!(escape("α ≥ 5%"), r"$\alpha$ $\ge$ 5\%");
        assert_eq!(escape("中"), r"\glyph{4E}{2D}");
    }
}
