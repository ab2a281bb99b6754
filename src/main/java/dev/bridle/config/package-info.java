/** Settings, each declared once: default, then YAML file, then environment, then flag. */
@Internal
@NullMarked
package dev.bridle.config;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
