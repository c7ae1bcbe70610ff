from chilefire.area.reproduce import TOO_HIGH, TOO_LOW, Reproduction
from chilefire.core.words import Message
from chilefire.present.document import Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view
from chilefire.present.views.area_comparison import error_cell, finding, tables


@view.register
def _(paper: Reproduction) -> Document:
    inside, outside = Message("area.train"), Message("area.test")
    printed, computed = Message("area.printed"), Message("area.computed")
    numbers = {
        "printed_in_sample": Column(printed, ",.2f", inside),
        "in_sample": Column(computed, ",.2f", inside),
        "printed_held_out": Column(printed, ",.2f", outside),
        "held_out": Column(computed, ",.2f", outside),
        "constant_held_out": Column(Message("area.constant"), ",.2f", outside),
    }
    numbers = {name: column for name, column in numbers.items() if paper.figures[name].notna().any()}
    figures = paper.figures.assign(label=paper.figures["model"] + " " + paper.figures["error"].str.upper())
    rows = [
        [row["label"], *map(error_cell, row[list(numbers)]), Message(f"area.verdict_{row['verdict']}")]
        for _, row in figures.iterrows()
    ]
    too_low, too_high = (list(figures["label"][figures["verdict"] == verdict]) for verdict in (TOO_LOW, TOO_HIGH))
    findings = [Message("area.do_not_hold", names=too_low)] if too_low else []
    findings += [Message("area.better_here", names=too_high)] if too_high else []
    columns = [Column(Message("area.figure")), *numbers.values(), Column(Message("area.verdict"))]
    return [
        Heading(Message(f"area.paper_{paper.paper}")),
        *(
            Paragraph(text, strong=True)
            for text in [*(findings or [Message("area.all_hold")]), finding(paper.comparison)]
        ),
        Table(Message("area.figures_title"), columns, rows),
        Paragraph(Message(f"area.paper_{paper.paper}_key")),
        Paragraph(Message("area.verdict_key")),
        *tables(paper.comparison),
    ]
