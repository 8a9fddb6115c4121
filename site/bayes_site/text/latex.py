"""Words and numbers in LaTeX. A user's text stays text."""

import re

from bayes_site.text.notation import SUPERSCRIPTS

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi _ pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_NAMES = {chr(ord("α") + i): name for i, name in enumerate(_GREEK.split()) if name != "_"}
_NAMES |= {"Γ": "Gamma", "Δ": "Delta", "Θ": "Theta", "Λ": "Lambda", "Σ": "Sigma", "Ω": "Omega"}
_NAMES |= {"Ξ": "Xi", "Π": "Pi", "Φ": "Phi", "Ψ": "Psi", "×": "times", "·": "cdot", "±": "pm"}
_NAMES |= {"≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "∞": "infty", "∝": "propto"}
_NAMES |= {"∪": "cup", "∩": "cap", "∈": "in", "¬": "neg", "∧": "wedge", "∨": "vee", "√": "surd"}
_NAMES |= {"→": "to", "←": "gets", "÷": "div"}
_LOWERED = str.maketrans(SUPERSCRIPTS + "₀₁₂₃₄₅₆₇₈₉", "0123456789-0123456789")
_LATEX = str.maketrans(
    dict.fromkeys(map(chr, [*range(32), *range(127, 160)]), " ")
    | {mark: "\\" + mark for mark in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {symbol: f"$\\{name}$" for symbol, name in _NAMES.items()}
    | {mark: f"${mark}$" for mark in "<>|[]*"}
    | {"−": "$-$", "\u00a0": "~"}
)


def latex_text(text: str) -> str:
    text = text.translate(_LATEX)
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda m: f"$^{{{m[0].translate(_LOWERED)}}}$", text)
    text = re.sub("[₀-₉]+", lambda m: f"$_{{{m[0].translate(_LOWERED)}}}$", text)
    return text.replace("$$", "${}$")


def latex_number(text: str) -> str:
    """A shown number, for use in math mode."""
    text = re.sub(f"[{SUPERSCRIPTS}]+", lambda m: f"^{{{m[0].translate(_LOWERED)}}}", text)
    text = re.sub(r"\^\((.*)\)", r"^{\1}", text)
    for mark, command in [(" ×\u00a0", r" \times "), (",", "{,}"), ("\u00a0", r"\,")]:
        text = text.replace(mark, command)
    return text.replace("−", "-").replace("∞", r"\infty").replace("%", r"\%").replace("–", "-")
