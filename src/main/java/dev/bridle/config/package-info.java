/** Settings, each declared once: default, then YAML file, then environment, then flag. */
@NullMarked
package dev.bridle.config;

import org.jspecify.annotations.NullMarked;
