split: public
