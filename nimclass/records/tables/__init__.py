"""Tables in whatever form people save them, and in a form that Excel opens."""

from nimclass.records.tables.reading import read_sheets
from nimclass.records.tables.sheet import FORMULA_ERROR, Converted, Merged, Row, Sheet
from nimclass.records.tables.writing import table_csv, table_xlsx, unguarded
