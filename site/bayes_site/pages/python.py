"""Real Python in the page. The code runs elsewhere (browser/sandbox.py), and reports as data."""

from htpy import Node, div, label, p, textarea

from bayes_site.state.fields.attachment import Attachment
from bayes_site.state.fields.simple import Code
from bayes_site.text.language import N_, Verbatim, _
from bayes_site.views.controls.base import appearance, draw, message, validity
from bayes_site.views.page import Example, Page, Report, Scene
from bayes_site.views.sections.output import STATES, output
from bayes_site.views.widgets import alert, buttons, tool_button


@appearance.register(Code)
def with_its_run(field: Code, scene: Scene) -> object:
    return scene.inputs.texts[field.key], scene.run and scene.run.running


@draw.register(Code)
def editor(field: Code, scene: Scene) -> Node:
    text = scene.inputs.texts[field.key]
    return [
        label(for_="code-input")[_(field.label)],
        textarea(
            ".code",
            validity(field, scene),
            id="code-input",
            name=field.key,
            rows=min(max(text.count("\n") + 2, 12), 30),
            wrap="off",
            spellcheck="false",
            autocapitalize="off",
            data_enter="[data-tool=run]",
        )["\n" + text],
        message(
            field, scene, _("Ctrl+Enter runs it. The last value, or show(value), is displayed.")
        ),
        buttons(
            tool_button(_("Run"), "run", class_="primary"),
            tool_button(_("Stop"), "halt", disabled=not (scene.run and scene.run.running)),
        ),
    ]


CODE = Code(
    "code",
    N_("Your code"),
    Verbatim(
        "from bayes_py import Beta, Flips, plot_update\n\nprior = Beta(2, 2)\ndata = "
        "Flips(heads=7, tails=3)\n"
        "posterior = prior.update(data)\n\nprint(posterior, "
        "posterior.interval(0.95))\nplot_update(prior, data)\n"
    ),
)


DATA = Attachment(
    "data",
    N_("Your data, which the code gets as text"),
    hint=Verbatim("read_table(text)"),
)


def compute(scene: Scene) -> Report:
    run = scene.run
    if run is None:
        return Report(p(".note")[_("Nothing runs until you press Run.")])
    changed = (run.code, run.data) != (scene.inputs[CODE], scene.inputs.texts[DATA.key])
    return Report(
        [
            p(".note", data_run=run.state)[_(STATES.get(run.state, STATES["failed"]))],
            changed
            and alert(p[_("The code or its data has changed. This output is from the last run.")]),
        ],
        div(".output")[output(scene)],
    )


PAGE = Page(
    name="python",
    order=320,
    title=N_("Python"),
    question=N_("Run your own analysis, with bayes_py, the standard library and NumPy."),
    compute=compute,
    fields=[CODE, DATA],
    wide_form=True,
    examples=[
        Example(N_("A Beta update"), {}),
        Example(
            N_("An exact table"),
            {
                "code": Verbatim(
                    "from fractions import Fraction as F\nfrom bayes_py import Discrete, Flips\n\n"
                    "box = Discrete({F(1, 2): 3, F(3, 5): 1, F(9, 10): 1})\n"
                    'box.table(Flips("TT"))\n'
                )
            },
        ),
        Example(
            N_("Your own table"),
            {
                "code": Verbatim(
                    "from bayes_py import read_table\n\ntable = read_table(text)\ntable\n"
                ),
                "data": Verbatim("day,rain\n1,0.4\n2,0\n3,12.5"),
            },
        ),
        Example(
            N_("Your own likelihood"),
            {
                "code": Verbatim(
                    "import numpy as np\nfrom bayes_py import Discrete, Normal\n\n"
                    "x = "
                    "np.array([1.1, 0.8, 1.4, 9.5])\n\n"
                    "def cauchy(centre):\n    return -np.log1p((x - centre) ** 2).sum()\n\n"
                    "prior = Discrete.grid(Normal(0, 5), np.linspace(-4, 6, 101))\n"
                    "posterior = prior.update(cauchy)\nprint(posterior.mean, x.mean())\nposterior\n"
                )
            },
        ),
    ],
    idea=[
        N_(
            "Your code runs apart from this page. It cannot reach the page, its storage or the "
            "network, and Stop ends it at any time. Each run starts afresh. SciPy and Matplotlib "
            "are not here, so plot(belief) and plot_update(prior, data) draw this site’s own "
            "charts."
        ),
    ],
)
