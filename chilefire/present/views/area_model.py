import numpy as np

from chilefire.area.fitted import AreaModel
from chilefire.area.prediction import Prediction
from chilefire.core.words import Message
from chilefire.present.document import Column, Document, Heading, Paragraph, Table
from chilefire.present.views import view


@view.register
def _(model: AreaModel) -> Document:
    errors = {"error": model.in_sample_error, "constant": model.constant_error, "median": model.usual.median}
    columns = [
        Column(Message("area.input")),
        Column(Message("area.kind")),
        Column(Message("area.lowest"), ",.6g"),
        Column(Message("terms.median"), ",.6g"),
        Column(Message("area.highest"), ",.6g"),
        Column(Message("area.categories"), ",.0f"),
    ]
    frame = model.to_frame()
    width = len(columns) - int(frame["categories"].isna().all())
    rows = [[name, Message(f"area.kind_{kind}"), *rest] for name, kind, *rest in frame.iloc[:, :width].to_numpy()]
    document: Document = [
        Heading(Message("area.model_title", model=model.name, target=model.target, fires=model.fires)),
        Paragraph(Message("area.in_sample", **errors)),
        Table("", columns[:width], rows),
    ]
    if model.formula:
        document += [
            Heading(Message("area.formula_title")),
            Paragraph(model.formula),
            Paragraph(Message("area.formula_key", share=model.cap_share)),
        ]
    return document


@view.register
def _(prediction: Prediction) -> Document:
    model, kept = prediction.model, prediction.kept
    columns = [Column(Message("area.fire")), *map(Column, kept.columns)]
    if prediction.ranges is None:
        columns.append(Column(Message("area.predicted"), "amount"))
        figures = prediction.sizes[:, None]
    else:
        span, passing = Message("terms.range", level=prediction.level), Message("area.chance_of_passing")
        columns += [
            Column(Message("terms.median"), "amount"),
            Column(Message("terms.lower"), "amount", span),
            Column(Message("terms.upper"), "amount", span),
            *(Column(Message("area.size", size=limit), "chance", passing) for limit in prediction.limits),
        ]
        figures = np.column_stack([prediction.sizes, prediction.ranges, prediction.chances])
    cells = zip(kept.to_numpy(dtype=object).tolist(), figures.tolist(), strict=True)
    rows = [[number, *own, *values] for number, (own, values) in enumerate(cells, 1)]
    rows.append([Message("area.past_fires"), *[""] * kept.shape[1], *prediction.usual[: figures.shape[1]]])
    return [
        Heading(Message("area.prediction_title", model=model.name, target=model.target)),
        Table("", columns, rows),
        Paragraph(Message("area.prediction_key", fires=model.fires)),
    ]
