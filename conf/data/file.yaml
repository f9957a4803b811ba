# @package _global_
# Your own graphs; docs/your-data.md has the details. A column is a name or a number from 1.
defaults:
  - override /features: [any-attributes, degree, log-degree, flows]
  - override /probe: converged
  - override /preset: own

data:
  _target_: graphbench.data.files.dataset.Files
  source: null            # a file or folder, or a list; null is the target
  target: null            # likewise; null is the source
  labels: null            # the target's label table, or one for each target, or a node attribute
  source_labels: null     # likewise for the source, for pretrain=supervised and predict
  attributes: null        # the target's attribute table, or one for each, or node attributes
  source_attributes: null # likewise for the source
  format: null            # null goes by the extension, and for a table by its cells
  encoding: null          # of text files; null is UTF-8, UTF-16 or Windows-1252, whichever fits
  separator: null         # comma, semicolon, tab, pipe or space; null guesses
  comments: null          # whether a line such as #a,b is a comment; null decides from the file
  header: null            # whether an edge table has one; null guesses
  ends: null              # the two columns of an edge table that hold nodes
  relation: null          # the column that makes an edge table's rows triples
  bipartite: null         # whether the two ends, or a matrix's sides, are two kinds of node
  numeric_ids: null       # whether 7.0 and 7 are one node; null decides from the other ids
  missing_ids: null       # the cells that mean no node, such as [NA]; null decides from the file
  adjacency: null         # the array of an npz or MATLAB file that holds the graph
  directed: null          # whether a,b differs from b,a; null decides from the file
  edge_values: null       # the edge columns that are numbers or categories; null takes the likely ones
  time: null              # the edge column that is a time
  cutoff: null            # a time; later edges are left out of everything
  smiles_column: null     # of a table of molecules; null is the one with smiles in its name
  id_column: null         # of the label and attribute tables
  label_column: null      # or a list, for several labels a node
  label_kind: null        # classes, numbers or multi; null decides from the table
  label_transform: null   # log, log1p or above-median, of labels that are numbers
  splits: null            # a table of id and part, or one for each target, or such columns' names
  groups: null            # the column or node attribute whose groups a split keeps whole
  label_time: null        # the column or node attribute that says when each label arose
  attribute_columns: null # null is all but the id and the label
  attribute_kinds: null   # such as {grade:category,joined:day-first}; null decides from the cells
  sparse_attributes: null # whether a table lists each node's columns; null decides from the table
  attribute_width: null   # the number of such columns; null goes by the largest that is listed
  missing: null           # the cells that mean no label; null is NA, #N/A, NaN and the like
  collection: null        # a folder is one set of graphs; null: if data.labels names its files
