//! Any text as TeX that needs only the fonts that every installation has.

/// `text` as the argument of a command. `\glyph` gets the characters that those fonts lack.
pub fn escape(text: &str) -> String {
    text.chars().map(|c| spell(c).unwrap_or_else(|| glyph(c))).collect()
}

/// Whether `c` goes to `\glyph`.
pub fn is_missing(c: char) -> bool {
    spell(c).is_none()
}

/// The code in two halves, as the box for a missing character shows it.
fn glyph(c: char) -> String {
    let code = format!("{:04X}", u32::from(c));
    let (high, low) = code.split_at(code.len() / 2);
    format!("\\glyph{{{high}}}{{{low}}}")
}

fn spell(c: char) -> Option<String> {
    Some(match c {
        '&' | '%' | '#' => format!("\\{c}"),
        // Of the fonts for text, only the typewriter has these where ASCII has them.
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
    const SYMBOLS: &str = r"− - ≤ \le ≥ \ge ≠ \ne ≈ {\approx} ∞ \infty × \times ÷ \div ± \pm
        · \cdot ° {}^\circ ′ {}' ¹ {}^1 ² {}^2 ³ {}^3 ₀ {}_0 ₁ {}_1 ₂ {}_2 ₃ {}_3 ₄ {}_4 ₅ {}_5
        ₆ {}_6 ₇ {}_7 ₈ {}_8 ₉ {}_9 ← \leftarrow → \rightarrow ↑ \uparrow ↓ \downarrow
        ♠ \spadesuit ♥ \heartsuit ♦ \diamondsuit ♣ \clubsuit
        α \alpha β \beta γ \gamma δ \delta ε \varepsilon ζ \zeta η \eta θ \theta ι \iota κ \kappa
        λ \lambda μ \mu ν \nu ξ \xi ο o π \pi ρ \rho ς \varsigma σ \sigma τ \tau υ \upsilon
        φ \varphi χ \chi ψ \psi ω \omega Γ \Gamma Δ \Delta Θ \Theta Λ \Lambda Ξ \Xi Π \Pi
        Σ \Sigma Φ \Phi Ψ \Psi Ω \Omega";
    let (_, after) = SYMBOLS.split_once(c).filter(|_| !c.is_ascii())?;
    after.split_whitespace().next()
}
