/** Flows, whatever their tools: the document, its checks, the libraries and the one runner. */
@NullMarked
package dev.bridle.flow;

import org.jspecify.annotations.NullMarked;
