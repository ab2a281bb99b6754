package dev.bridle.action;

import dev.bridle.action.shape.Doc;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The fields that every reply has. */
public record Envelope(
    @Doc("The workspace that the call ran in.") String workspace,
    @Doc("Continues the text, if it was cut.") @Nullable String cursor,
    @Doc("What else happened: tabs, downloads, recoveries, ignored arguments.") List<String> notes,
    @Doc("The addresses of files that finished downloading.") List<String> downloads) {}
