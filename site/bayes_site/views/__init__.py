"""Controls, charts, sections and the layout. HTML starts here."""
