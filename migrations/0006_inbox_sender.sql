-- No query looks a mail up by its sender.
DROP INDEX inbox_sender;
