"""Where the records are in JSON, XML, tables and workbooks."""
