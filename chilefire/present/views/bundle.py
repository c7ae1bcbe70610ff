from chilefire.core.result import Bundle
from chilefire.present.document import Chart, Document
from chilefire.present.views import describe, view


@view.register
def _(bundle: Bundle) -> Document:
    return [block for result in bundle.results for block in (*describe(result), Chart(result))]
