"""The private menu behind the table's card."""
