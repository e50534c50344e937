from shorten.selection.choices cimport Choices
from shorten.text.article cimport Article, Reading
from shorten.text.draft cimport Draft
