"""Sheets and cards as PDFs, set by Typst."""
