# @package _global_
# A preset is a data set's defaults for settings that only some options have. An option's file
# lists, under `defaults`, the files that it takes from the folders here, such as
# stack/citation.yaml. The folders by-* hold the same for one data set, mode, command and so on.
