/** What every layer shares: errors, deadlines and JSON. */
@Internal
@NullMarked
package dev.bridle.base;

import org.jspecify.annotations.NullMarked;
