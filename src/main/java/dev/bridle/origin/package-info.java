/** Hosts, origins and patterns of origins, read as a browser reads them. */
@NullMarked
package dev.bridle.origin;

import org.jspecify.annotations.NullMarked;
