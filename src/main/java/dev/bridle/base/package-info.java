/** What every layer shares: errors, deadlines, JSON and the machine's programs. */
@Internal
@NullMarked
package dev.bridle.base;

import org.jspecify.annotations.NullMarked;
