/** Flows, whatever their tools: the document, its checks, the libraries and the one runner. */
@Internal
@NullMarked
package dev.bridle.flow;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
