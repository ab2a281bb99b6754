/** Commands and all wiring: the only place that names drivers and stores. */
@NullMarked
package dev.bridle.cli;

import org.jspecify.annotations.NullMarked;
